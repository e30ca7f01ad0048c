package io.github.dualjit.math;

/**
 * The logarithm of the beta function, and differences of the gamma functions that do not cancel.
 */
public final class LogBeta {
  private LogBeta() {}

  /** Of the absolute value, so that an argument may be negative. */
  public static double value(double a, double b) {
    double larger = Math.max(a, b);
    double smaller = Math.min(a, b);
    if (larger == Double.POSITIVE_INFINITY) {
      return smaller > 0
          ? Double.NEGATIVE_INFINITY
          : larger * (!Double.isNaN(smaller) ? 1 : smaller);
    }
    if (smaller >= GammaFunction.STIRLING_FROM) {
      double ratio = smaller / larger;
      double excess =
          GammaFunction.stirlingExcess(a)
              + GammaFunction.stirlingExcess(b)
              - GammaFunction.stirlingExcess(a + b);
      return (Math.log(GammaFunction.ROOT_OF_TWO_PI) - 0.5 * Math.log(larger) + excess)
          + (smaller - 0.5) * Math.log(ratio / (1 + ratio))
          - larger * Math.log1p(ratio);
    }
    return GammaFunction.lgamma(smaller) - gap(0, larger, smaller);
  }

  /** The slope by {@code a}. */
  public static double lbetaSlope(double a, double b) {
    return -gap(1, a, b);
  }

  public static double lbetaCurvature(double a, double b) {
    return -gap(2, a, b);
  }

  /** A derivative of lgamma, of an order up to 2, at {@code x + step} less that at x. */
  static double gap(int order, double x, double step) {
    if (!(x > 0 && x + step > 0.5 * x && step <= 4 * Math.max(x, 1) && x <= Double.MAX_VALUE)) {
      return x == Double.POSITIVE_INFINITY && Double.isFinite(step)
          ? 0
          : derivative(order, x + step) - derivative(order, x);
    }
    double gap = 0;
    double z = x;
    for (; Math.min(z, z + step) < GammaFunction.STIRLING_FROM; z++) {
      double drop = step / (z + step) / z;
      gap +=
          order == 0 ? -Math.log1p(step / z) : order == 1 ? drop : -drop * (1 / z + 1 / (z + step));
    }
    return gap + asymptoticGap(order, z, step);
  }

  private static double derivative(int order, double x) {
    return order == 0 ? GammaFunction.lgamma(x) : Polygamma.polygamma(order - 1, x);
  }

  private static double asymptoticGap(int order, double z, double step) {
    // Each power of 1/z falls by a multiple of itself, which follows from that of the power before.
    double shrink = step / (z + step);
    double fall = shrink;
    double power = 1 / z;
    double log = Math.log1p(step / z);
    double gap =
        order == 0
            ? (z - 0.5) * log + step * (Math.log(z + step) - 1)
            : order == 1
                ? log + 0.5 * fall * power
                : -fall * power * (1 + 0.5 * (2 - shrink) * power);
    for (int n = 1; n - order < 2 * GammaFunction.STIRLING.length; n++) {
      int own = n - order;
      if (own > 0 && own % 2 == 1) {
        double factor = order == 0 ? 1 : order == 1 ? -own : own * (own + 1);
        gap -= GammaFunction.STIRLING[own / 2] * factor * fall * power;
      }
      fall += shrink * (1 - fall);
      power /= z;
    }
    return gap;
  }

  /** {@code log(x) - digamma(x)}. */
  static double logOverDigamma(double x) {
    if (x < GammaFunction.STIRLING_FROM) {
      return Math.log(x) - Polygamma.digamma(x);
    }
    double sum = 0;
    for (int k = GammaFunction.STIRLING.length - 1; k >= 0; k--) {
      sum = (sum + (2 * k + 1) * GammaFunction.STIRLING[k]) / x / x;
    }
    return 0.5 / x + sum;
  }

  /** {@code t - log1p(t)}. */
  static double aboveLog1p(double t) {
    if (Math.abs(t) > 0.5) {
      return t - Math.log1p(t);
    }
    double s = t / (2 + t);
    double series = 0;
    for (int k = 37; k >= 3; k -= 2) {
      series = (series + 1.0 / k) * s * s;
    }
    return s * (t - 2 * series);
  }
}
