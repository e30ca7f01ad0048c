package io.github.dualjit.tree;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Quantization;
import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.rounding.Rounder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes one expression as formula text, with a shared subtree in full at each use. */
final class Printer {
  /** A subtree that is still to be written, in brackets if it binds more loosely than this. */
  private record Pending(Node node, int loosest) {}

  private final StringBuilder text;
  private final Set<String> hidden;
  private final Set<String> usersNames;

  // The strings and pending subtrees of one node, in order.
  private final List<Object> pieces = new ArrayList<>();

  /**
   * Appends to the text.
   *
   * @param hidden the names under which no function can be called, so that it gets another spelling
   * @param usersNames those of the user's functions, which hide only the built-in ones
   */
  Printer(StringBuilder text, Set<String> hidden, Set<String> usersNames) {
    this.usersNames = usersNames;
    this.text = text;
    this.hidden = hidden;
  }

  /** Text for a message, cut short if it is long. */
  static String inline(Node root) {
    StringBuilder text = new StringBuilder();
    new Printer(text, Set.of(), Set.of()).write(root, 200);
    return text.toString();
  }

  void write(Node root) {
    write(root, Integer.MAX_VALUE);
  }

  private void write(Node root, int longest) {
    ArrayDeque<Object> stack = new ArrayDeque<>();
    stack.push(new Pending(root, 0));
    for (long step = 0; !stack.isEmpty() && text.length() < longest; step++) {
      Interrupts.poll(step);
      Object next = stack.pop();
      if (next instanceof Pending pending) {
        split(pending.node, pending.loosest);
        while (!pieces.isEmpty()) {
          stack.push(pieces.remove(pieces.size() - 1));
        }
      } else {
        text.append(next);
      }
    }
    text.append(stack.isEmpty() ? "" : "...");
  }

  private static int precedence(Node node) {
    boolean signed = node.isConstant() && Double.compare(node.value(), 0.0) < 0;
    return signed ? Precedence.PREFIX : Precedence.of(node.op());
  }

  private void split(Node node, int loosest) {
    int precedence = precedence(node);
    if (precedence < loosest) {
      text.append('(');
    }
    if (node.isNamed()) {
      splitNamed(node);
    } else if (node.arity() == 0) {
      text.append(node.isInput() ? node.name() : NumberText.text(node.value()));
    } else if (precedence == Precedence.ATOM) {
      splitCall(node);
    } else if (precedence == Precedence.PREFIX) {
      text.append(node.op().equals(Ops.NOT) ? '!' : '-');
      // Without brackets, the sign would become part of a number.
      Node operand = node.operand(0);
      add(operand, operand.isConstant() ? Integer.MAX_VALUE : Precedence.POWER);
    } else {
      splitInfix(node, precedence);
    }
    if (precedence < loosest) {
      pieces.add(")");
    }
  }

  private void add(Node node, int loosest) {
    pieces.add(new Pending(node, loosest));
  }

  private void addOperands(Node node, String closing) {
    for (int i = 0; i < node.arity(); i++) {
      if (i > 0) {
        pieces.add(", ");
      }
      add(node.operand(i), 0);
    }
    pieces.add(closing);
  }

  private void splitNamed(Node node) {
    Op op = node.op();
    if (node.binds()) {
      writeName(op);
      text.append('(').append(node.name()).append(" = ");
      add(node.operand(0), 0);
      if (node.arity() == 3) {
        pieces.add("..");
        add(node.operand(1), 0);
      }
      pieces.add(", ");
      add(node.operand(node.arity() - 1), 0);
      pieces.add(")");
    } else if (op.equals(ScriptOps.REFERENCE)) {
      text.append(node.name());
    } else {
      text.append(node.name()).append(op.equals(ScriptOps.ENTRY) ? '[' : '(');
      addOperands(node, op.equals(ScriptOps.ENTRY) ? "]" : ")");
    }
  }

  private void writeName(Op op) {
    if (!hidden.contains(op.name()) && !(op.key() == null && usersNames.contains(op.name()))) {
      text.append(op.name());
    } else if (op.key() == null && !Ops.isReserved(op.name())) {
      // A prefix is not enough, since a user's function of this name answers to that too.
      text.append("Math.").append(op.name().toUpperCase(Locale.ROOT));
    } else {
      text.append("Math.").append(op.name());
    }
  }

  private void splitInfix(Node node, int precedence) {
    boolean power = precedence == Precedence.POWER;
    add(node.operand(0), power ? Precedence.ATOM : precedence);
    String sign = power ? "^" : node.op().name();
    pieces.add(precedence >= Precedence.PRODUCT ? sign : " " + sign + " ");
    Node right = node.operand(1);
    boolean secondSign = precedence >= Precedence.SUM && precedence(right) == Precedence.PREFIX;
    add(right, secondSign ? Precedence.ATOM : precedence + 1);
  }

  private void splitCall(Node node) {
    writeName(node.op());
    text.append('(');
    if (!(node.op().key() instanceof Quantization quantization)) {
      addOperands(node, ")");
      return;
    }
    Rounder rounder = quantization.rounder();
    add(node.operand(0), 0);
    pieces.add(", " + rounder.format().name());
    if (rounder.mode() != RoundMode.TIES_TO_EVEN) {
      pieces.add(", " + rounder.mode().name().toLowerCase(Locale.ROOT));
    }
    if (rounder.mode().isStochastic()) {
      pieces.add("(");
      add(node.operand(1), 0);
      pieces.add(", " + quantization.bitCount() + ")");
    }
    pieces.add(rounder.saturates() ? ", saturate)" : ")");
  }
}
