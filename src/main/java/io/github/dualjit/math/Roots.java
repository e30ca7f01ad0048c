package io.github.dualjit.math;

/** {@code hypot} with its derivatives, and the slope of {@code cbrt}. */
public final class Roots {
  private Roots() {}

  public static double cbrtSlope(double x, double root) {
    if (x == 0) {
      return Double.POSITIVE_INFINITY;
    }
    return Double.isInfinite(x) ? 0 : root / x / 3;
  }

  /** Within 2 ulp, and several times as fast as {@link Math#hypot}. */
  public static double hypot(double x, double y) {
    double squares = x * x + y * y;
    return isInRange(squares) ? Math.sqrt(squares) : Math.hypot(x, y);
  }

  /** The slope by {@code x}. */
  public static double hypotSlope(double x, double y, double length) {
    if (Reuse.isSafe(length)) {
      return x / length;
    }
    if (Double.isInfinite(x) && Double.isFinite(y)) {
      return Math.signum(x);
    }
    double scale = scaleFor(x, y);
    return length == 0 ? 0 : x * scale / hypot(x * scale, y * scale);
  }

  /** The second derivative by {@code x}. */
  public static double hypotCurvature(double x, double y, double length) {
    return slopesOverLength(y, y, x, length);
  }

  public static double hypotMixedCurvature(double x, double y, double length) {
    return Math.abs(x) < Math.abs(y)
        ? -slopesOverLength(x, y, x, length)
        : -slopesOverLength(y, x, y, length);
  }

  /** {@code a*b/length^3}, where the length is that of {@code (b, other)}. */
  private static double slopesOverLength(double a, double b, double other, double length) {
    if (Reuse.isSafe(length) && Math.abs(a) >= Double.MIN_NORMAL) {
      return a / length / length * (b / length);
    }
    if (length == 0 || Double.isInfinite(b) || Double.isInfinite(other)) {
      return 0;
    }
    double scale = scaleFor(b, other);
    double scaled = hypot(b * scale, other * scale);
    return a * scale / (scaled * scaled) * (b * scale / scaled * scale);
  }

  /** Whether a sum of two squares has neither overflowed nor lost bits. */
  static boolean isInRange(double squares) {
    return squares >= 0x1p-960 && squares <= Double.MAX_VALUE;
  }

  /** A power of two that brings the sum of squares into range. */
  static double scaleFor(double x, double y) {
    double squares = x * x + y * y;
    return isInRange(squares) ? 1 : squares > 1 ? 0x1p-600 : 0x1p600;
  }
}
