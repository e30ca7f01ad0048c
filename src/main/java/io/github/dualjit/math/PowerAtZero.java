package io.github.dualjit.math;

/** The limits at zero, from above, of the derivatives of {@code c*x^a*(1 + d*x + ...)}. */
final class PowerAtZero {
  private PowerAtZero() {}

  /** For a positive c, differentiated once or twice by x, or once by x and once by a. */
  static double derivative(double a, int byX, int byExponent, double c, double d) {
    if (byExponent > 0) {
      return a > 1 ? 0 : Double.NEGATIVE_INFINITY;
    }
    if (a >= byX) {
      return a == byX ? c * byX : 0;
    }
    if (byX == 2 && a == 1) {
      return 2 * c * d;
    }
    return byX == 2 && a < 1 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
  }
}
