package io.github.dualjit.math;

/** The principal branch of the inverse of {@code w*exp(w)}. */
public final class LambertW {
  /** The double next to {@code 1/e}, and what it has too much. */
  private static final double BRANCH = 0.36787944117144233;

  private static final double BRANCH_ERROR = 1.2428753672788363e-17;

  /** Below this, {@code 1 + w} is found directly. */
  private static final double NEAR_BRANCH = -0.25;

  private LambertW() {}

  public static double value(double x) {
    if (x < NEAR_BRANCH) {
      return aboveLeast(x) - 1;
    }
    if (!(Math.abs(x) > 0x1p-54 && x <= Double.MAX_VALUE)) {
      return x;
    }
    double log = Math.log1p(x);
    double w = log * (1 - Math.log1p(log) / (2 + log));
    // Fritsch's iteration, of order four, from a start that is right to two digits.
    for (int step = 0; step < 2; step++) {
      double residual = Math.log(x / w) - w;
      double q = 2 * (1 + w) * (1 + w + residual * (2.0 / 3));
      w += w * residual / (1 + w) * ((q - residual) / (q - 2 * residual));
    }
    return w;
  }

  /** The value for an argument that is too large for a double, from its logarithm. */
  public static double ofLog(double log) {
    double w = log - Math.log(log);
    for (int step = 0; step < 4 && log > 1; step++) {
      w -= ((w - log) + Math.log(w)) * (w / (1 + w));
    }
    return w;
  }

  /** {@code 1 + w}, with all its digits where w is near -1. */
  public static double onePlus(double x, double w) {
    return x < NEAR_BRANCH ? aboveLeast(x) : 1 + w;
  }

  /**
   * Solves {@code 1 + (t - 1)*exp(t) = 1 + e*x}, whose left side is a series without a linear term.
   */
  private static double aboveLeast(double x) {
    if (x <= -BRANCH) {
      return x == -BRANCH ? 0 : Double.NaN;
    }
    double height = Math.E * ((x + BRANCH) - BRANCH_ERROR);
    double p = Math.sqrt(2 * height);
    double t = p * (1 - p * (1.0 / 3 - p * (11.0 / 72 - p * (43.0 / 540))));
    for (int step = 0; step < 4; step++) {
      double term = t;
      double series = 0;
      for (int n = 2; n <= 18; n++) {
        term *= t / n;
        series += (n - 1) * term;
      }
      t -= (series - height) / (t * Math.exp(t));
    }
    return t;
  }
}
