package io.github.dualjit.tree;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Quantization;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.rounding.Rounder;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes trees as formula text that parses back to equal trees. */
public final class Printer {
  /** Deeper subtrees become definitions, which also bounds the recursion here. */
  private static final int DEEPEST = 40;

  /** A shared subtree of this size, such as {@code x^2}, reads better than a name for it. */
  private static final int LARGEST_REPEATED = 4;

  private final Flat flat;
  private final @Nullable String[] defined;
  private final Set<String> taken;
  private final StringBuilder text = new StringBuilder();
  private int definitions;

  private Printer(Flat flat, Set<String> reserved) {
    this.flat = flat;
    defined = new String[flat.size()];
    taken = new HashSet<>(reserved);
  }

  public static String print(Node root) {
    return print(List.of(root), Set.of());
  }

  /** One statement for each root, after definitions that avoid the reserved names. */
  public static String print(List<Node> roots, Set<String> reserved) {
    Printer printer = new Printer(Flat.of(roots), reserved);
    printer.writeDefinitions(roots.size());
    for (int i = 0; i < roots.size(); i++) {
      printer.text.append(i == 0 ? "" : "; ");
      printer.write(printer.flat.root(i), 0);
    }
    return printer.text.toString();
  }

  private void writeDefinitions(int rootCount) {
    int[] uses = new int[flat.size()];
    for (int i = 0; i < rootCount; i++) {
      uses[flat.root(i)]++;
    }
    for (int id = 0; id < flat.size(); id++) {
      Node node = flat.node(id);
      if (node.isInput()) {
        taken.add(node.name());
      }
      for (int i = 0; i < node.arity(); i++) {
        uses[flat.operand(id, i)]++;
      }
    }
    int[] depths = new int[flat.size()];
    for (int id = 0; id < flat.size(); id++) {
      Interrupts.poll(id);
      Node node = flat.node(id);
      for (int i = 0; i < node.arity(); i++) {
        depths[id] = Math.max(depths[id], depths[flat.operand(id, i)] + 1);
      }
      if (depths[id] >= DEEPEST || (uses[id] > 1 && node.treeSize() > LARGEST_REPEATED)) {
        define(id);
        depths[id] = 0;
      }
    }
  }

  private void define(int id) {
    String name;
    do {
      name = "_t".concat(Integer.toString(++definitions));
    } while (taken.contains(name));
    text.append(name).append(" = ");
    write(id, 0);
    text.append("; ");
    defined[id] = name;
  }

  private int precedence(int id) {
    Node node = flat.node(id);
    if (node.isConstant() && Double.compare(node.value(), 0.0) < 0) {
      return Precedence.PREFIX;
    }
    return defined[id] == null ? Precedence.of(node.op()) : Precedence.ATOM;
  }

  /** Writes a subtree, in brackets if it binds more loosely than asked. */
  private void write(int id, int loosest) {
    Node node = flat.node(id);
    int precedence = precedence(id);
    text.append(precedence < loosest ? "(" : "");
    if (defined[id] != null) {
      text.append(defined[id]);
    } else if (node.arity() == 0) {
      text.append(node.isInput() ? node.name() : Numbers.text(node.value()));
    } else if (precedence == Precedence.ATOM) {
      writeCall(id, node);
    } else if (precedence == Precedence.PREFIX) {
      int operand = flat.operand(id, 0);
      text.append(node.op().equals(Ops.NOT) ? '!' : '-');
      // Without brackets, the sign would become part of a number.
      write(operand, flat.node(operand).isConstant() ? Integer.MAX_VALUE : Precedence.POWER);
    } else {
      writeInfix(id, node.op(), precedence);
    }
    text.append(precedence < loosest ? ")" : "");
  }

  private void writeInfix(int id, Op op, int precedence) {
    boolean power = precedence == Precedence.POWER;
    String gap = precedence >= Precedence.PRODUCT ? "" : " ";
    write(flat.operand(id, 0), power ? Precedence.ATOM : precedence);
    text.append(gap).append(power ? "^" : op.name()).append(gap);
    int right = flat.operand(id, 1);
    boolean secondSign = precedence >= Precedence.SUM && precedence(right) == Precedence.PREFIX;
    write(right, secondSign ? Precedence.ATOM : precedence + 1);
  }

  private void writeCall(int id, Node node) {
    text.append(node.op().name()).append('(');
    write(flat.operand(id, 0), 0);
    if (node.op().key() instanceof Quantization quantization) {
      writeRounding(id, quantization);
    } else {
      for (int i = 1; i < node.arity(); i++) {
        text.append(", ");
        write(flat.operand(id, i), 0);
      }
    }
    text.append(')');
  }

  private void writeRounding(int id, Quantization quantization) {
    Rounder rounder = quantization.rounder();
    text.append(", ").append(rounder.format().name());
    if (rounder.mode() != RoundMode.TIES_TO_EVEN) {
      text.append(", ").append(rounder.mode().name().toLowerCase(Locale.ROOT));
    }
    if (rounder.mode().isStochastic()) {
      text.append('(');
      write(flat.operand(id, 1), 0);
      text.append(", ").append(quantization.bitCount()).append(')');
    }
    text.append(rounder.saturates() ? ", saturate" : "");
  }
}
