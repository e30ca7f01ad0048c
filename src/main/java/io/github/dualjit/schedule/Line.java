package io.github.dualjit.schedule;

import io.github.dualjit.op.Op;

/** One line of a step. Lines name earlier lines of the same step by their place in it. */
public sealed interface Line {
  /** A number. */
  record Constant(double value) implements Line {}

  /** An element of one of the {@link Program}'s arrays. */
  record Load(int array, Address at) implements Line {}

  /** An operation of fixed arity. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Compute(Op op, int... operands) implements Line {}

  /**
   * Writes an earlier line's value. No later line reads the element, even through an earlier load.
   */
  record Store(int array, Address at, int value) implements Line {}

  /**
   * Adds each lane's value in turn to a start that is the same for all, and leaves the total in
   * element 0 of an array. A loop has at most one.
   */
  record Accumulate(int array, int start, int value) implements Line {}

  /** Fills an array with zeros. */
  record Clear(int array) implements Line {}
}
