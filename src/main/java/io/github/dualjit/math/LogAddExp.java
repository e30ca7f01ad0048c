package io.github.dualjit.math;

/** {@code log(exp(x) + exp(y))}, in steps that its value and its derivatives share. */
public final class LogAddExp {
  private LogAddExp() {}

  /** The smaller of {@code exp(x)} and {@code exp(y)} over the larger. */
  public static double ratio(double x, double y) {
    if (x == y) {
      return 1;
    }
    double larger = Math.max(x, y);
    double smaller = Math.min(x, y);
    double gap = smaller - larger;
    double ratio = Math.exp(gap);
    // Rounding a gap of several hundred would cost as many ulps.
    return ratio == 0 ? 0 : ratio + ratio * Exact.sumError(smaller, -larger, gap);
  }

  public static double logAddExp(double x, double y, double ratio) {
    double larger = Math.max(x, y);
    double gain = Math.log1p(ratio);
    double sum = larger + gain;
    return larger < 0 && Math.abs(sum) < gain ? nearZero(larger, Math.min(x, y)) : sum;
  }

  /** The slope by {@code x}. */
  public static double share(double x, double y, double ratio) {
    double total = 1 + ratio;
    double share = (x < y ? ratio : 1) / total;
    return share - share * ((ratio - (total - 1)) / total);
  }

  // The two exponentials add up to about 1, so their errors are recovered through logarithms.
  private static double nearZero(double larger, double smaller) {
    double deficit = Math.expm1(larger);
    double rest = Math.exp(smaller);
    double big = 1 + deficit;
    double deficitError =
        larger > -0x1p-30
            ? (larger - deficit) + 0.5 * larger * larger
            : big * logResidual(larger, big) - (deficit - (big - 1));
    double restError = rest < Double.MIN_NORMAL ? 0 : rest * logResidual(smaller, rest);
    return Math.log1p((deficit + rest) + (deficitError + restError));
  }

  /** {@code exponent - log(power)}. */
  private static double logResidual(double exponent, double power) {
    double log = Math.log(power);
    return (exponent - log) - Exact.logError(power, log);
  }
}
