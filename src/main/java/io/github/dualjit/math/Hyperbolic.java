package io.github.dualjit.math;

/** The inverse hyperbolic functions. */
public final class Hyperbolic {
  /** From here on, 1 is lost beside the square. */
  private static final double LARGE = 0x1p28;

  private Hyperbolic() {}

  public static double asinh(double x) {
    double size = Math.abs(x);
    double square = x * x;
    double result =
        size < LARGE
            ? Math.log1p(size + square / (1 + Math.sqrt(1 + square)))
            : Math.log(size) + Exponentials.LN2;
    return Math.copySign(result, x);
  }

  public static double acosh(double x) {
    if (x >= LARGE) {
      return Math.log(x) + Exponentials.LN2;
    }
    double excess = x - 1;
    return x >= 1 ? Math.log1p(excess + Math.sqrt(excess * (x + 1))) : Double.NaN;
  }

  public static double acoshSlope(double x) {
    if (x >= LARGE) {
      return 1 / x;
    }
    return x >= 1 ? 1 / Math.sqrt((x - 1) * (x + 1)) : Double.NaN;
  }

  public static double atanh(double x) {
    double size = Math.abs(x);
    if (!(size <= 1)) {
      return Double.NaN;
    }
    double odds = size / (1 - size);
    return Math.copySign(0.5 * Math.log1p(2 * (size < 0.5 ? size + size * odds : odds)), x);
  }
}
