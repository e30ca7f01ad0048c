package io.github.dualjit.math;

/** Functions with steps and kinks that {@link Math} lacks. */
public final class Piecewise {
  private Piecewise() {}

  public static double trunc(double x) {
    return x < 0 ? Math.ceil(x) : Math.floor(x);
  }

  /** The remainder with the sign of {@code y}. */
  public static double mod(double x, double y) {
    double remainder = x % y;
    if (remainder == 0) {
      return Math.copySign(0, y);
    }
    return (remainder < 0) == (y < 0) ? remainder : remainder + y;
  }

  /** Minus the whole quotient that goes with {@link #mod}. */
  public static double modSlope(double x, double y) {
    double remainder = x % y;
    double truncated = Math.rint((x - remainder) / y);
    return remainder == 0 || (remainder < 0) == (y < 0) ? -truncated : 1 - truncated;
  }

  /** A NaN counts as positive, because its sign depends on the processor and the JIT compiler. */
  public static double copysign(double x, double y) {
    return StrictMath.copySign(x, y);
  }

  public static double minnum(double x, double y) {
    return Double.isNaN(x) ? y : Double.isNaN(y) ? x : Math.min(x, y);
  }

  public static double maxnum(double x, double y) {
    return Double.isNaN(x) ? y : Double.isNaN(y) ? x : Math.max(x, y);
  }

  /** Whether this is one of 0, 1, 2 and so on. */
  static boolean isCount(double n) {
    return n >= 0 && n <= Double.MAX_VALUE && n == Math.rint(n);
  }
}
