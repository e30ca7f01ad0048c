package io.github.dualjit.math;

import org.apache.commons.numbers.gamma.Gamma;

/**
 * {@code gamma} and {@code lgamma}, with the special cases of C. Commons Numbers serves only where
 * it does not allocate.
 */
public final class GammaFunction {
  static final double STIRLING_FROM = 20;
  static final double ROOT_OF_TWO_PI = 2.5066282746310007;

  /** Beyond this size no derivative of gamma is in the range of a double. */
  private static final double OUT_OF_RANGE = 220;

  // A Chebyshev fit of lgamma(2 + t)/t on [-1/2, 1/2].
  private static final double[] NEAR_TWO = {
    -1.3219945666117874e-07,
    2.78740805211359e-07,
    -4.3252393445604814e-07,
    9.200527894968101e-07,
    -2.0439048107029907e-06,
    4.38470440459836e-06,
    -9.438715099211532e-06,
    2.0505590755833454e-05,
    -4.49263133791557e-05,
    9.945767355819498e-05,
    -0.00022315475400520507,
    0.0005096695154115458,
    -0.0011927539118428156,
    0.002890510331034267,
    -0.0073855510286719986,
    0.02058080842778038,
    -0.0673523010531981,
    0.32246703342411326,
    0.42278433509846713
  };

  /** The terms of Stirling's series for lgamma, whose powers of 1/x are 1, 3, 5 and so on. */
  static final double[] STIRLING = {
    1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360360
  };

  private GammaFunction() {}

  public static double gamma(double x) {
    if (Math.abs(x) < 0x1p-60) {
      return 1 / x;
    }
    if (Double.isNaN(x) || isNegativePole(x)) {
      return Double.NaN;
    }
    return Math.abs(x) < STIRLING_FROM || x == Math.rint(x) ? Gamma.value(x) : stirling(x, 1);
  }

  /**
   * {@code factor * gamma(x)}, which next to a pole may be in range where gamma has underflowed.
   */
  public static double timesGamma(double factor, double x, double gamma) {
    if (Reuse.isSafe(gamma) || !(x < -STIRLING_FROM)) {
      return factor * gamma;
    }
    return stirling(x, factor);
  }

  private static double stirling(double x, double factor) {
    double size = Math.min(Math.abs(x), OUT_OF_RANGE);
    // The power is applied in two halves, because whole it overflows long before gamma does.
    double half = Math.pow(size, 0.5 * size - 0.25);
    double rest = ROOT_OF_TWO_PI * Math.exp(stirlingExcess(size)) * (half * Math.exp(-size));
    return x > 0 ? factor * rest * half : factor * -Math.PI / (x * HalfTurns.sin(x)) / rest / half;
  }

  /**
   * What is left of gamma beside {@code s^(s - 1/2)*exp(-s)} for the size s of x, which multiplies
   * it for a positive x and divides it for a negative one. NaN near zero.
   */
  public static double besideGrowth(double x) {
    if (!(Math.abs(x) >= STIRLING_FROM)) {
      return Double.NaN;
    }
    double rest = ROOT_OF_TWO_PI * Math.exp(stirlingExcess(Math.abs(x)));
    return x > 0 ? rest : -Math.PI / (x * HalfTurns.sin(x)) / rest;
  }

  /** What Stirling's formula lacks of {@code lgamma(x)}, from 20 up. */
  static double stirlingExcess(double x) {
    double inverseSquare = 1 / (x * x);
    double sum = STIRLING[STIRLING.length - 1];
    for (int k = STIRLING.length - 2; k >= 0; k--) {
      sum = sum * inverseSquare + STIRLING[k];
    }
    return sum / x;
  }

  public static double lgamma(double x) {
    if (x == 0 || isNegativePole(x)) {
      return Double.POSITIVE_INFINITY;
    }
    if (Math.abs(x) < STIRLING_FROM) {
      return byRecurrence(x);
    }
    double size = Math.abs(x);
    double positive =
        (size - 0.5) * (Math.log(size) - 1) + (0.4189385332046727 + stirlingExcess(size));
    return x > 0 ? positive : Math.log(Math.PI / Math.abs(x * HalfTurns.sin(x))) - positive;
  }

  // The product's error is carried along, because the two logarithms cancel between -2 and -4.
  private static double byRecurrence(double x) {
    int whole = (int) Math.rint(x);
    double offset = x - whole;
    double product = 1;
    double relativeError = 0;
    for (int k = Math.min(whole, 2); k < Math.max(whole, 2); k++) {
      double factor = offset + k;
      double next = product * factor;
      relativeError +=
          Exact.sumError(offset, k, factor) / factor
              + Exact.productError(product, factor, next) / next;
      product = next;
    }
    double nearTwo = offset * Polynomials.at(offset, NEAR_TWO);
    double log = Math.log(Math.abs(product));
    return whole < 2 ? (nearTwo - log) - relativeError : (nearTwo + log) + relativeError;
  }

  /** {@code lgamma(1 + x)} for a positive x, with all its digits near zero. */
  static double lgamma1p(double x) {
    return x < 0.5 ? x * Polynomials.at(x, NEAR_TWO) - Math.log1p(x) : lgamma(1 + x);
  }

  /** Negative infinity counts as a pole. */
  static boolean isNegativePole(double x) {
    return x < 0 && x == Math.rint(x);
  }
}
