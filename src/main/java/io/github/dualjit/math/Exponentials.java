package io.github.dualjit.math;

/** Powers and logarithms to the bases 2 and 10. */
public final class Exponentials {
  public static final double LN2 = 0.6931471805599453;
  public static final double LN10 = 2.302585092994046;
  public static final double LOG2_E = 1.4426950408889634;
  public static final double LOG10_E = 0.4342944819032518;

  private Exponentials() {}

  public static double ldexp(double x, double n) {
    return Double.isNaN(n) ? Double.NaN : Math.scalb(x, (int) n);
  }

  public static double exp2(double x) {
    return Math.pow(2, x);
  }

  /** {@code factor * 2^x}, which a factor below 1 keeps finite a little longer than the power. */
  public static double timesExp2(double factor, double x, double power) {
    return power < Double.POSITIVE_INFINITY ? factor * power : 4 * factor * exp2(x - 2);
  }

  public static double exp10(double x) {
    return Math.pow(10, x);
  }

  /** Exact at the powers of two. */
  public static double log2(double x) {
    if (!(x > 0 && x <= Double.MAX_VALUE)) {
      return Math.log(x);
    }
    int exponent = nearestExponent(x);
    return exponent + Math.log(Math.scalb(x, -exponent)) * LOG2_E;
  }

  /** The power of two within a factor of {@code sqrt(2)} of a positive finite number. */
  static int nearestExponent(double x) {
    return x < 1
        ? Math.getExponent(x * 0x1p54 * Math.sqrt(2)) - 54
        : Math.getExponent(x * Math.sqrt(0.5)) + 1;
  }
}
