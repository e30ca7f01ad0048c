package io.github.dualjit.tree;

import static io.github.dualjit.tree.Algebra.ONE;
import static io.github.dualjit.tree.Algebra.ZERO;
import static io.github.dualjit.tree.Algebra.is;
import static io.github.dualjit.tree.Algebra.plus;
import static io.github.dualjit.tree.Algebra.times;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Differentiates a tree into a readable tree, in one pass over its distinct subtrees. */
public final class Derivative {
  /** A subtree with its constants folded, and its derivative. */
  private record Dual(Node value, Node partial) {}

  private Derivative() {}

  public static Node of(Node root, String name) {
    Flat flat = Flat.of(List.of(root));
    boolean[] needed = needed(flat, name);
    Dual[] duals = new Dual[flat.size()];
    for (int id = 0; id < duals.length; id++) {
      Interrupts.poll(id);
      Node node = flat.node(id);
      if (node.arity() == 0) {
        duals[id] = new Dual(node, needed[id] ? ONE : ZERO);
        continue;
      }
      Dual[] operands = new Dual[node.arity()];
      for (int i = 0; i < operands.length; i++) {
        operands[i] = duals[flat.operand(id, i)];
      }
      Node value = value(node.op(), operands);
      duals[id] = new Dual(value, needed[id] ? partial(node.op(), operands, value) : ZERO);
    }
    Node result = duals[flat.root(0)].partial;
    return is(result, 0) ? ZERO : result;
  }

  /** The subtrees whose derivative counts. A user's function elsewhere need not have one. */
  private static boolean[] needed(Flat flat, String name) {
    boolean[] depends = new boolean[flat.size()];
    for (int id = 0; id < depends.length; id++) {
      Node node = flat.node(id);
      depends[id] = node.isInput() && node.name().equals(name);
      for (int i = 0; i < node.arity(); i++) {
        depends[id] |= depends[flat.operand(id, i)];
      }
    }
    boolean[] needed = new boolean[flat.size()];
    needed[flat.root(0)] = depends[flat.root(0)];
    for (int id = needed.length - 1; id >= 0; id--) {
      Op op = flat.node(id).op();
      for (int i = 0; needed[id] && i < flat.node(id).arity(); i++) {
        int operand = flat.operand(id, i);
        needed[operand] |= depends[operand] && (op.isMacro() || op.slope(i) != null);
      }
    }
    return needed;
  }

  private static Node value(Op op, Dual[] operands) {
    Node[] values = new Node[operands.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = operands[i].value;
    }
    return Algebra.exact(op, values);
  }

  private static Node partial(Op op, Dual[] operands, Node value) {
    if (op.isMacro()) {
      return expand(Objects.requireNonNull(op.expansion()), operands).partial;
    }
    if (op.equals(Ops.LOGSUMEXP)) {
      return ofLogSumExp(operands, value);
    }
    if (op.arity() == Op.VARIADIC) {
      return op.equals(Ops.PROD) ? ofProduct(operands) : ofSum(operands);
    }
    if (op.equals(Ops.WHERE)) {
      return Algebra.tidy(op, operands[0].value, operands[1].partial, operands[2].partial);
    }
    Node total = ZERO;
    for (int i = 0; i < operands.length; i++) {
      total = plus(total, term(op, i, operands, value));
    }
    return total;
  }

  private static Node term(Op op, int argument, Dual[] operands, Node value) {
    Node inner = operands[argument].partial;
    Rule slope = is(inner, 0) ? null : op.slope(argument);
    if (slope == null) {
      return ZERO;
    }
    Rule scaling = argument == 0 ? op.scaling() : null;
    Node term = build(scaling == null ? slope : scaling, operands, value);
    if (scaling == null) {
      // The factors of a product keep their order.
      term = op.equals(Ops.MULTIPLY) && argument == 1 ? times(term, inner) : times(inner, term);
    }
    Rule taken = op.taken(argument);
    return taken == null
        ? term
        : Algebra.tidy(Ops.WHERE, build(taken, operands, value), term, ZERO);
  }

  private static Node ofSum(Dual[] terms) {
    List<Node> partials = new ArrayList<>();
    for (Dual term : terms) {
      if (!is(term.partial, 0)) {
        partials.add(term.partial);
      }
    }
    return switch (partials.size()) {
      case 0 -> ZERO;
      case 1 -> partials.get(0);
      case 2 -> plus(partials.get(0), partials.get(1));
      default -> Algebra.exact(Ops.SUM, partials.toArray(new Node[0]));
    };
  }

  private static Node ofLogSumExp(Dual[] terms, Node value) {
    Dual[] shares = new Dual[terms.length];
    for (int i = 0; i < terms.length; i++) {
      shares[i] = new Dual(value, times(terms[i].partial, share(terms[i].value, value)));
    }
    return ofSum(shares);
  }

  /** The slope of a logsumexp by one of its terms. */
  private static Node share(Node term, Node total) {
    return Algebra.exact(Ops.named("exp"), Algebra.exact(Ops.SUBTRACT, term, total));
  }

  // Running products keep the size linear, and nothing is divided by a factor that may be zero.
  private static Node ofProduct(Dual[] factors) {
    Node product = ONE;
    Node partial = ZERO;
    for (Dual factor : factors) {
      partial = plus(times(partial, factor.value), times(product, factor.partial));
      product = Algebra.exact(Ops.MULTIPLY, product, factor.value);
    }
    return partial;
  }

  private static Dual expand(Rule rule, Dual[] arguments) {
    if (rule.kind() != Rule.Kind.CALL) {
      return rule.kind() == Rule.Kind.ARGUMENT
          ? arguments[rule.index()]
          : new Dual(Node.constant(rule.value()), ZERO);
    }
    Dual[] operands = new Dual[rule.operands().size()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = expand(rule.operands().get(i), arguments);
    }
    Node value = value(rule.op(), operands);
    return new Dual(value, partial(rule.op(), operands, value));
  }

  private static Node build(Rule rule, Dual[] arguments, Node result) {
    return switch (rule.kind()) {
      case ARGUMENT -> arguments[rule.index()].value;
      case RESULT -> result;
      case PARTIAL -> arguments[0].partial;
      case NUMBER -> Node.constant(rule.value());
      case CALL -> {
        Node[] operands = new Node[rule.operands().size()];
        for (int i = 0; i < operands.length; i++) {
          operands[i] = build(rule.operands().get(i), arguments, result);
        }
        yield Algebra.tidy(rule.op(), operands);
      }
    };
  }
}
