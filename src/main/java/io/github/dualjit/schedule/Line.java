package io.github.dualjit.schedule;

import io.github.dualjit.op.Op;

/** One line of a step. Lines name earlier lines of the same step by their place in it. */
public sealed interface Line {
  /** The index that stands for a loop's counter. */
  int LANE = -1;

  /** A number. */
  record Constant(double value) implements Line {}

  /** An element of one of the {@link Program}'s arrays. */
  record Load(int array, int index) implements Line {}

  /** An operation of fixed arity. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Compute(Op op, int... operands) implements Line {}

  /** Writes an earlier line's value. No step reads an element that it writes. */
  record Store(int array, int index, int value) implements Line {}

  /** Fills an array with zeros. */
  record Clear(int array) implements Line {}
}
