package io.github.dualjit.math;

/** Sine and cosine of {@code pi*x}, accurate next to their zeros. */
final class HalfTurns {
  private HalfTurns() {}

  static double sin(double x) {
    double whole = Math.rint(x);
    return parity(whole) * Math.sin(Math.PI * (x - whole));
  }

  static double cos(double x) {
    double whole = Math.rint(x);
    return parity(whole) * Math.sin(Math.PI * (0.5 - Math.abs(x - whole)));
  }

  /** -1 to the power of a whole number. */
  static double parity(double whole) {
    return 0.5 * whole == Math.rint(0.5 * whole) ? 1 : -1;
  }
}
