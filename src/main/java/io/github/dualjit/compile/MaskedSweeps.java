package io.github.dualjit.compile;

import io.github.dualjit.graph.Builder;

/** The sweeps that follow the definition, over a model in either form. */
interface MaskedSweeps {
  /**
   * Runs one, and compiles it if it is the first.
   *
   * @param vector as a {@link SweepVector} lays it out
   * @param spare an array of one number that it may overwrite
   * @param result for a sweep back, zeros
   */
  void run(Sweep sweep, Object x, Object vector, Object spare, Object result, Object parameters);

  /** Whether it has the sweeps back. */
  boolean goesBack();

  /** About how many operations one takes. */
  long work();

  /** An emulated format has too few numbers for marks. */
  static boolean canGoBack(Builder model) {
    return model.arithmetic().rounding() == null;
  }
}
