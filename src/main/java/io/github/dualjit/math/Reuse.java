package io.github.dualjit.math;

/**
 * Decides when a derivative may be built on a function's result. One that has overflowed or lost
 * bits to underflow will not do, and a helper cannot tell whether it was rounded to float.
 */
public final class Reuse {
  private Reuse() {}

  /** Whether a result has all its bits, in whichever precision it was computed. */
  static boolean isSafe(double result) {
    double size = Math.abs(result);
    return size >= Float.MIN_NORMAL && size <= Double.MAX_VALUE;
  }

  /** The derivative that was built on the result if that is safe, or else the other one. */
  public static double orElse(double result, double reusing, double afresh) {
    return isSafe(result) ? reusing : afresh;
  }
}
