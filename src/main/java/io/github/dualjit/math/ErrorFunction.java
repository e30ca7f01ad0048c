package io.github.dualjit.math;

import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfcx;

/**
 * {@code erf} and its relatives. The tails come from the scaled function of Commons Numbers, whose
 * unscaled ones allocate there.
 */
public final class ErrorFunction {
  public static final double ERF_PEAK = 1.1283791670955126;
  public static final double NORMAL_PEAK = 0.3989422804014327;

  private static final double TAIL = 0.5;

  private ErrorFunction() {}

  public static double erf(double x) {
    double size = Math.abs(x);
    return size < TAIL ? Erf.value(x) : Math.copySign(1 - tail(size), x);
  }

  public static double erfc(double x) {
    if (Math.abs(x) < TAIL) {
      return 1 - Erf.value(x);
    }
    return x > 0 ? tail(x) : 2 - tail(-x);
  }

  public static double normcdf(double x) {
    double scaled = x * Math.sqrt(0.5);
    if (Math.abs(scaled) < TAIL) {
      return 0.5 + 0.5 * Erf.value(scaled);
    }
    // The exponential takes x itself: it would magnify the rounding of the scaled argument.
    double tail = 0.5 * Erfcx.value(Math.abs(scaled)) * bell(x, 0.5);
    return x < 0 ? tail : 1 - tail;
  }

  public static double erfSlope(double x) {
    return ERF_PEAK * bell(x, 1);
  }

  public static double normalDensity(double x) {
    return NORMAL_PEAK * bell(x, 0.5);
  }

  /** {@code -x * bell}, which is 0 at the infinities too. */
  public static double decay(double x, double bell) {
    return bell == 0 ? 0 : -x * bell;
  }

  private static double tail(double x) {
    return Erfcx.value(x) * bell(x, 1);
  }

  /** {@code exp(-rate * x^2)} for a power of two as rate, as if the square were exact. */
  static double bell(double x, double rate) {
    double square = x * x;
    double rough = Math.exp(-rate * square);
    return rough == 0 ? 0 : rough - rough * (rate * Exact.productError(x, x, square));
  }
}
