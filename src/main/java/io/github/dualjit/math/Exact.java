package io.github.dualjit.math;

/** What rounding took from a sum or a product, for steps that need more than 53 bits. */
final class Exact {
  private Exact() {}

  /** {@code a + b - sum}, where {@code sum} is the rounded sum. */
  static double sumError(double a, double b, double sum) {
    double fromB = sum - a;
    return (a - (sum - fromB)) + (b - fromB);
  }

  /** {@code a*b - product}, where {@code product} is the rounded product. */
  static double productError(double a, double b, double product) {
    return Fused.fma(a, b, -product);
  }
}
