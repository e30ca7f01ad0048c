package io.github.dualjit.math;

import org.apache.commons.numbers.gamma.Erfcx;
import org.apache.commons.numbers.gamma.InverseErf;
import org.apache.commons.numbers.gamma.InverseErfc;

/**
 * Functions of the far tails of a normal distribution, and their inverses. Their derivatives would
 * cancel as textbooks write them, and come from the ratios of repeated integrals of erfc instead.
 */
public final class Tails {
  private static final double ROOT_HALF = Math.sqrt(0.5);

  /** From here on, the continued fraction is quick. Below, the plain formulas lose few bits. */
  private static final double FRACTION_FROM = 1.5;

  private Tails() {}

  public static double erfcx(double x) {
    return x < 0 ? 2 / ErrorFunction.bell(x, 1) - Erfcx.value(-x) : Erfcx.value(x);
  }

  public static double erfcxSlope(double x) {
    double value = erfcx(x);
    return x >= FRACTION_FROM ? -2 * ratio(1, x) * value : 2 * x * value - ErrorFunction.ERF_PEAK;
  }

  public static double erfcxCurvature(double x) {
    if (x >= FRACTION_FROM) {
      return -2 * ratio(2, x) * erfcxSlope(x);
    }
    return 2 * (erfcx(x) + x * erfcxSlope(x));
  }

  /** The n-th derivative of erfcx over the one before, divided by -2. */
  private static double ratio(int n, double x) {
    double ratio = 0;
    for (int k = n + 10 + (int) (300 / (x * x) + 40 / x); k >= n; k--) {
      ratio = 0.5 * k / (x + ratio);
    }
    return ratio;
  }

  public static double lognormcdf(double x) {
    if (x < -1) {
      return Math.log(0.5 * Erfcx.value(-x * ROOT_HALF)) - 0.5 * x * x;
    }
    return Math.log1p(-ErrorFunction.normcdf(-x));
  }

  /** The density over the distribution function, which is the slope of its logarithm. */
  public static double hazard(double x) {
    if (x < 0) {
      return 2 * ErrorFunction.NORMAL_PEAK / Erfcx.value(-x * ROOT_HALF);
    }
    return ErrorFunction.normalDensity(x) / ErrorFunction.normcdf(x);
  }

  public static double hazardSlope(double x, double hazard) {
    double scaled = -x * ROOT_HALF;
    if (scaled >= FRACTION_FROM) {
      return scaled > 0x1p60 ? -1 : -hazard(x) * ratio(1, scaled) / ROOT_HALF;
    }
    return hazard == 0 ? 0 : -hazard * (x + hazard(x));
  }

  public static double norminv(double p) {
    return p >= 0 && p <= 1 ? 0 - InverseErfc.value(2 * p) / ROOT_HALF : Double.NaN;
  }

  /** The quantile of a probability that is too small for a double, from its logarithm. */
  public static double norminvOfLog(double log) {
    double x = -Math.sqrt(-2 * log);
    for (int step = 0; step < 5 && log < 0; step++) {
      x -= (lognormcdf(x) - log) / hazard(x);
    }
    return x;
  }

  /** The slope of norminv, times the smaller tail. An exponential would magnify the error of x. */
  public static double millsRatio(double x) {
    return Math.sqrt(Math.PI / 2) * Erfcx.value(Math.abs(x) * ROOT_HALF);
  }

  public static double erfinv(double y) {
    return Math.abs(y) <= 1 ? Math.copySign(InverseErf.value(y), y) : Double.NaN;
  }

  public static double logit(double p) {
    if (p > 0.25 && p < 0.75) {
      return 2 * Hyperbolic.atanh(2 * p - 1);
    }
    return Math.log(p / (1 - p));
  }
}
