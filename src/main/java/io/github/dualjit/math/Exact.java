package io.github.dualjit.math;

/** What rounding took from a result, for steps that need more than 53 bits. */
public final class Exact {
  private static final double LN2_ERROR = 2.3190468138462996e-17;

  private Exact() {}

  /** {@code a + b - sum}, where {@code sum} is the rounded sum. */
  static double sumError(double a, double b, double sum) {
    double fromB = sum - a;
    return (a - (sum - fromB)) + (b - fromB);
  }

  /** {@code a*b - product}, where {@code product} is the rounded product. */
  public static double productError(double a, double b, double product) {
    return Fused.fma(a, b, -product);
  }

  /** {@code log(x) - rounded} to about six bits, for a positive normal {@code x}. */
  static double logError(double x, double rounded) {
    int exponent = Exponentials.nearestExponent(x);
    double m = Math.scalb(x, -exponent);
    // log(m) is twice atanh(s).
    double divisor = m + 1;
    double s = (m - 1) / divisor;
    double sError = (Fused.fma(-s, divisor, m - 1) - s * sumError(m, 1, divisor)) / divisor;
    double series = 0;
    for (int k = 25; k >= 3; k -= 2) {
      series = (series + 1.0 / k) * (s * s);
    }
    double octaves = exponent * Exponentials.LN2;
    double head = octaves + 2 * s;
    double crumbs =
        sumError(octaves, 2 * s, head)
            + productError(exponent, Exponentials.LN2, octaves)
            + exponent * LN2_ERROR
            + 2 * sError / (1 - s * s);
    return ((head - rounded) + 2 * s * series) + crumbs;
  }
}
