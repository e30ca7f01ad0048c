package io.github.dualjit.tree;

import static io.github.dualjit.tree.Algebra.ONE;
import static io.github.dualjit.tree.Algebra.ZERO;
import static io.github.dualjit.tree.Algebra.is;

import io.github.dualjit.op.Ops;

/**
 * Builds presences: numbers that are 0 at the steps where the written-out model has no partial, and
 * positive at the others. A term branches on one, since a zero would not hide an infinite slope.
 * Testing the partial itself would lose the next derivative wherever it happens to vanish.
 */
final class Presence {
  private Presence() {}

  static Node of(Node condition) {
    return Algebra.exact(Ops.WHERE, condition, ONE, ZERO);
  }

  static Node either(Node a, Node b) {
    if (a.isConstant() || b.isConstant()) {
      return is(a, 0) ? b : is(b, 0) ? a : ONE;
    }
    return a.equals(b) ? a : of(Algebra.exact(Ops.OR, test(a), test(b)));
  }

  static Node and(Node presence, Node condition) {
    return is(condition, 1) ? presence : of(Algebra.exact(Ops.AND, test(presence), condition));
  }

  /** That of a range, given that of its term. */
  static Node ofRange(Node range, Node term) {
    Node first = range.operand(0);
    Node last = range.operand(1);
    return term.isConstant()
        ? and(term, Algebra.exact(Ops.AT_MOST, first, last))
        : of(test(Tangents.sum(range, first, last, term)));
  }

  /** The term where there is a partial, and 0 elsewhere. */
  static Node guard(Node presence, Node term) {
    return Algebra.tidy(Ops.WHERE, test(presence), term, ZERO);
  }

  /** The partial, for use under a guard that implies its presence. */
  static Node unguarded(Differential dual) {
    Node partial = dual.partial();
    return dual.hasGaps() && isGuarded(partial) && partial.operand(0).equals(test(dual.presence()))
        ? partial.operand(1)
        : partial;
  }

  private static Node test(Node presence) {
    return isGuarded(presence) && is(presence.operand(1), 1)
        ? presence.operand(0)
        : Algebra.exact(Ops.GREATER, presence, ZERO);
  }

  private static boolean isGuarded(Node node) {
    return node.op().equals(Ops.WHERE) && is(node.operand(2), 0);
  }
}
