package io.github.dualjit.math;

/** Evaluates polynomials. */
final class Polynomials {
  private Polynomials() {}

  /** The coefficients start with the highest power. */
  static double at(double x, double[] coefficients) {
    double sum = coefficients[0];
    for (int i = 1; i < coefficients.length; i++) {
      sum = sum * x + coefficients[i];
    }
    return sum;
  }
}
