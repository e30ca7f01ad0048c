package io.github.dualjit.syntax;

import io.github.dualjit.tree.Node;

/**
 * A complete part of an expression, whose text is {@code start..end}.
 *
 * @param steps how many nodes it counts for in each term of a plain range, or 0 if it is built once
 *     and shared by all terms
 */
record Operand(Node node, int start, int end, boolean isCondition, long steps) {
  Operand(Node node, int start, int end) {
    this(node, start, end, node.isCondition(), 0);
  }

  /** What using it counts for in each term. */
  long cost() {
    return Math.max(1, steps);
  }
}
