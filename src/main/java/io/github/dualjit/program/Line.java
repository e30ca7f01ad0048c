package io.github.dualjit.program;

import io.github.dualjit.math.Reduction;
import io.github.dualjit.op.Op;

/**
 * One line of a step. Lines run in order, and name earlier lines of the same step by their place in
 * it. A value is real (a condition is 1 or 0) or whole. It can be named until the {@link End} or
 * {@link Else} of the loop or branch that holds it, and is what it was when its line ran, whatever
 * has been stored or assigned since.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public sealed interface Line {
  record Constant(double value) implements Line {}

  record Whole(long value) implements Line {}

  /** An operation of fixed arity. */
  record Compute(Op op, int... operands) implements Line {}

  record Load(Element element, int array, Address at) implements Line {}

  record Store(Element element, int array, Address at, int value) implements Line {}

  /** Adds a real value to an element. */
  record AddTo(int array, Address at, int value) implements Line {}

  /** Fills an array of reals with zeros, or if it {@code isNested}, each array in it. */
  record Clear(int array, boolean isNested) implements Line {
    public Clear(int array) {
      this(array, false);
    }
  }

  /** A place for one value, of the type of its first. Only the next three kinds of line name it. */
  record Variable(int initial) implements Line {}

  record Read(int variable) implements Line {}

  record Assign(int variable, int value) implements Line {}

  /** Adds a real value to a variable. */
  record Accumulate(int variable, int value) implements Line {}

  /** How a loop goes through its indices. */
  enum Order {
    ASCENDING,
    DESCENDING,
    /**
     * Ascending, but its lines may run a strip of indices at a time, if the stores and additions
     * keep their order. The body is straight, and holds only constants, computations, loads,
     * stores, {@link AddTo} and {@link Accumulate}. No step loads what an earlier step or line
     * wrote.
     */
    INDEPENDENT
  }

  /**
   * Runs the lines up to its {@link End} for each index from {@code from} up to but not including
   * {@code to}, which are whole lines that fit an {@code int}. Its value is the index.
   */
  record Loop(int from, int to, Order order) implements Line {}

  /** Runs the lines up to its {@link Else} or {@link End} if the condition holds. */
  record If(int condition) implements Line {}

  /** Leaves the loop, of which it is the last line, if the condition holds. */
  record Break(int condition) implements Line {}

  record Else() implements Line {}

  record End() implements Line {}

  /** Runs another step, which no other line calls, with the same arrays. */
  record Call(Step step) implements Line {}

  /**
   * A whole-block function, from the first {@code count} elements of arrays to those of another.
   */
  record Block(Op op, int[] arguments, int result, int count) implements Line {}

  /** Copies {@code count} neighbouring reals. */
  record Copy(int source, Address from, int target, Address to, int count) implements Line {}

  /** Reduces {@code count} neighbouring reals to one value. */
  record Reduce(Reduction reduction, int array, Address from, int count) implements Line {}

  /** Adds {@code count} products of doubles, rounded and ordered as if they had been stored. */
  record Dot(int left, Address leftFrom, int right, Address rightFrom, int count) implements Line {}
}
