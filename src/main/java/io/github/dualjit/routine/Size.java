package io.github.dualjit.routine;

import io.github.dualjit.tree.Statement;

/** A whole number that is known once data is bound. */
public sealed interface Size {
  /** A size or an {@code index} number of the model. */
  record Named(String name) implements Size {}

  /** How many variables the model has. */
  record Variables() implements Size {}

  /** How many outputs the model has. */
  record Outputs() implements Size {}

  /** A dimension of a declared array. */
  record Dimension(String array, int dimension) implements Size {}

  /** One more than the greatest subscript at which an array is defined. */
  record Extent(Statement.NewArray array, int dimension) implements Size {}

  /**
   * The most steps that a loop takes in all within one step of an enclosing one.
   *
   * @param loop the origin of a loop
   * @param within that of the enclosing loop, or none for the whole call
   */
  record Steps(int loop, int within) implements Size {}

  /** The length of the tapes of a dynamic loop. It grows when a call needs more. */
  record Capacity() implements Size {}

  /** The most steps that a loop takes in one run. */
  record LongestRun(int loop) implements Size {}

  /**
   * The first and the limit of the strips that one thread is to run, or of a batch's rows. They
   * change during a call.
   */
  record Share(boolean isLimit) implements Size {}
}
