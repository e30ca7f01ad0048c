package io.github.dualjit.tree;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;

/**
 * Builds the nodes of a readable derivative. While they are built, a condition that is known stands
 * as the constant 1 or 0; none is left in a number's tree.
 */
final class Algebra {
  static final Node ZERO = Node.constant(0);
  static final Node ONE = Node.constant(1);

  /** How far down a product its coefficient is looked for. */
  private static final int REACH = 4;

  private Algebra() {}

  /** Applies an operation with only the rewrites that hold for every input. */
  static Node exact(Op op, Node... operands) {
    double[] values = new double[operands.length];
    int constants = 0;
    while (constants < operands.length && operands[constants].isConstant()) {
      values[constants] = operands[constants].value();
      constants++;
    }
    if (constants == operands.length && op.key() == null) {
      return Node.constant(op.evaluate(values));
    }
    Node a = operands[0];
    Node b = operands[operands.length - 1];
    if (op.equals(Ops.WHERE) && a.isConstant()) {
      return is(a, 0) ? b : operands[1];
    }
    if ((op.equals(Ops.AND) || op.equals(Ops.OR)) && (a.isConstant() || b.isConstant())) {
      Node known = a.isConstant() ? a : b;
      return is(known, 0) == op.equals(Ops.AND) ? known : a.isConstant() ? b : a;
    }
    if (op.equals(Ops.MULTIPLY) && is(a, 1)) {
      return b;
    }
    if (is(b, 1) && (op.equals(Ops.MULTIPLY) || op.equals(Ops.DIVIDE) || op.equals(Ops.POW))) {
      return a;
    }
    return op.equals(Ops.POW) && is(b, 0) ? ONE : Node.call(op, operands);
  }

  /** Applies an operation as in school algebra, where zero times anything is zero. */
  static Node tidy(Op op, Node... operands) {
    return switch (op.instruction()) {
      case ADD -> plus(operands[0], operands[1]);
      case SUBTRACT -> plus(operands[0], negate(operands[1]));
      case MULTIPLY -> times(operands[0], operands[1]);
      case NEGATE -> negate(operands[0]);
      case SELECT ->
          operands[1].isConstant() && operands[1].equals(operands[2])
              ? operands[1]
              : exact(op, operands);
      default -> exact(op, operands);
    };
  }

  static boolean is(Node node, double value) {
    return node.isConstant() && node.value() == value;
  }

  static Node plus(Node a, Node b) {
    if (is(a, 0) || is(b, 0)) {
      return is(a, 0) ? b : a;
    }
    if (a.treeSize() <= Node.SMALL && a.equals(b)) {
      return times(Node.constant(2), a);
    }
    return coefficient(b, REACH) < 0 ? exact(Ops.SUBTRACT, a, negate(b)) : exact(Ops.ADD, a, b);
  }

  static Node negate(Node a) {
    return is(a, 0) ? ZERO : negate(a, REACH);
  }

  // Only a sign moves, so that the cancellation in a rule such as 1 - x stays exact.
  private static Node negate(Node a, int reach) {
    if (a.op().equals(Ops.NEGATE)) {
      return a.operand(0);
    }
    return reach > 0 && isProduct(a)
        ? exact(a.op(), negate(a.operand(0), reach - 1), a.operand(1))
        : exact(Ops.NEGATE, a);
  }

  /** A product with its modest constant factors gathered in front. */
  static Node times(Node a, Node b) {
    if (is(a, 0) || is(b, 0)) {
      return ZERO;
    }
    double factor = coefficient(a, REACH) * coefficient(b, REACH);
    Node left = withCoefficient(a, 1, REACH);
    Node right = withCoefficient(b, 1, REACH);
    if (right.isConstant() || isReciprocal(left)) {
      Node swap = left;
      left = right;
      right = swap;
    }
    if (is(left, 1)) {
      return withCoefficient(right, factor * coefficient(right, REACH), REACH);
    }
    left = withCoefficient(left, factor * coefficient(left, REACH), REACH);
    return isReciprocal(right)
        ? exact(Ops.DIVIDE, left, right.operand(1))
        : exact(Ops.MULTIPLY, left, right);
  }

  private static boolean isReciprocal(Node node) {
    return node.op().equals(Ops.DIVIDE) && is(node.operand(0), 1);
  }

  /** The constant at the front of a product. A huge or tiny one stays put, lest moving overflow. */
  private static double coefficient(Node node, int reach) {
    if (node.isConstant()) {
      return isModest(node.value()) ? node.value() : node.value() < 0 ? -1 : 1;
    }
    if (reach > 0 && node.op().equals(Ops.NEGATE)) {
      return -coefficient(node.operand(0), reach - 1);
    }
    return reach > 0 && isProduct(node) ? coefficient(node.operand(0), reach - 1) : 1;
  }

  /** The node with its {@link #coefficient} replaced. */
  private static Node withCoefficient(Node node, double factor, int reach) {
    if (node.isConstant()) {
      double rest = isModest(node.value()) ? 1 : Math.abs(node.value());
      boolean fits = Double.isFinite(rest * factor) && Math.abs(rest * factor) >= Double.MIN_NORMAL;
      return fits || Math.abs(factor) == 1
          ? Node.constant(rest * factor)
          : Node.call(Ops.MULTIPLY, Node.constant(factor), Node.constant(rest));
    }
    if (reach > 0 && node.op().equals(Ops.NEGATE)) {
      return withCoefficient(node.operand(0), factor, reach - 1);
    }
    if (reach > 0 && isProduct(node)) {
      if (factor == 1 && coefficient(node, reach) == 1) {
        return node;
      }
      Node front = withCoefficient(node.operand(0), factor, reach - 1);
      return is(front, -1) && node.op().equals(Ops.MULTIPLY)
          ? Node.call(Ops.NEGATE, node.operand(1))
          : exact(node.op(), front, node.operand(1));
    }
    return factor == -1
        ? Node.call(Ops.NEGATE, node)
        : exact(Ops.MULTIPLY, Node.constant(factor), node);
  }

  private static boolean isProduct(Node node) {
    return node.op().equals(Ops.MULTIPLY) || node.op().equals(Ops.DIVIDE);
  }

  private static boolean isModest(double value) {
    return Math.abs(value) >= 0x1p-20 && Math.abs(value) <= 0x1p20;
  }
}
