package io.github.dualjit.tree;

import static io.github.dualjit.tree.Algebra.ONE;
import static io.github.dualjit.tree.Algebra.ZERO;
import static io.github.dualjit.tree.Algebra.is;
import static io.github.dualjit.tree.Algebra.plus;
import static io.github.dualjit.tree.Algebra.times;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Rule;
import io.github.dualjit.op.ScriptOps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Differentiates a tree into a readable tree, in one pass over its distinct subtrees. */
public final class Derivative {
  /** A subtree with its constants folded, and its derivative. */
  private record Dual(Node value, Node partial) {}

  private final Flat flat;
  private final Tangents tangents;
  private final Dual[] duals;
  private @Nullable FreeIndices indices;

  private Derivative(Flat flat, Tangents tangents) {
    this.flat = flat;
    this.tangents = tangents;
    duals = new Dual[flat.size()];
  }

  /** The derivative of each root, where all other names are independent. */
  public static List<Node> of(List<Node> roots, String name) {
    if (!Node.anyStructured(roots)) {
      return of(roots, new Tangents(name));
    }
    FreshNames names = new FreshNames(List.of(name));
    names.avoid(Flat.of(roots));
    return of(Substitution.unshadow(roots, name::equals, names), new Tangents(name));
  }

  /** No index may hide a name that has a tangent, or a name in its own bounds. */
  static List<Node> of(List<Node> roots, Tangents tangents) {
    Derivative pass = new Derivative(Flat.of(roots), tangents);
    boolean[] needed = pass.needed(roots.size());
    for (int id = 0; id < needed.length; id++) {
      Interrupts.poll(id);
      pass.duals[id] = pass.dual(id, needed[id]);
    }
    List<Node> partials = new ArrayList<>();
    for (int i = 0; i < roots.size(); i++) {
      Node partial = pass.duals[pass.flat.root(i)].partial;
      partials.add(is(partial, 0) ? ZERO : partial);
    }
    return partials;
  }

  /** That of one operation, given those of its operands. */
  static Node ofCall(Op op, Node[] values, Node[] partials) {
    Dual[] operands = new Dual[values.length];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = new Dual(values[i], partials[i]);
    }
    return partial(op, operands, value(op, operands));
  }

  private Dual dual(int id, boolean isNeeded) {
    Node node = flat.node(id);
    Dual[] operands = new Dual[node.arity()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = duals[flat.operand(id, i)];
    }
    if (node.arity() > 0 && !node.isNamed()) {
      Node value = value(node.op(), operands);
      return new Dual(value, isNeeded ? partial(node.op(), operands, value) : ZERO);
    }
    Node[] values = new Node[operands.length];
    Node[] partials = new Node[operands.length];
    for (int i = 0; i < operands.length; i++) {
      values[i] = operands[i].value;
      partials[i] = operands[i].partial;
    }
    Node value = node.withOperands(values);
    if (!isNeeded || node.isRange()) {
      return new Dual(value, isNeeded ? ofRange(id, value, partials[2]) : ZERO);
    }
    return new Dual(
        value, isCall(node) ? tangents.ofCall(value, partials) : tangents.ofLeaf(value));
  }

  private static boolean isCall(Node node) {
    return node.isNamed() && node.op().equals(ScriptOps.INVOKE);
  }

  private Node ofRange(int id, Node range, Node partial) {
    if (is(partial, 0)) {
      return ZERO;
    }
    boolean isSum = range.op().equals(ScriptOps.SUM);
    if (isSum || range.op().equals(ScriptOps.LOGSUMEXP)) {
      Node term = isSum ? partial : times(partial, share(range.operand(2), range));
      return Tangents.sum(range, range.operand(0), range.operand(1), term);
    }
    if (indices == null) {
      indices = new FreeIndices(flat);
    }
    return tangents.ofFold(range, partial, indices.of(id));
  }

  /** The subtrees whose derivative counts. A user's function elsewhere need not have one. */
  private boolean[] needed(int roots) {
    boolean[] depends = new boolean[flat.size()];
    for (int id = 0; id < depends.length; id++) {
      Node node = flat.node(id);
      for (int i = 0; i < node.arity(); i++) {
        depends[id] |= depends[flat.operand(id, i)];
      }
      if (isCall(node) && !depends[id]) {
        Node[] zeros = new Node[node.arity()];
        Arrays.fill(zeros, ZERO);
        depends[id] = !is(tangents.ofCall(node, zeros), 0);
      } else if (!isCall(node) && !node.isRange() && (node.isInput() || node.isNamed())) {
        depends[id] = !is(tangents.ofLeaf(node), 0);
      }
    }
    boolean[] needed = new boolean[flat.size()];
    for (int i = 0; i < roots; i++) {
      needed[flat.root(i)] = depends[flat.root(i)];
    }
    for (int id = needed.length - 1; id >= 0; id--) {
      Node node = flat.node(id);
      for (int i = 0; needed[id] && i < node.arity(); i++) {
        int operand = flat.operand(id, i);
        needed[operand] |=
            depends[operand]
                && (node.isNamed() || node.op().isMacro() || node.op().slope(i) != null);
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
