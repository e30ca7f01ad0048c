package io.github.dualjit.math;

import java.util.Arrays;

/**
 * Numbers with a wide exponent, each a fraction {@code m} and an exponent {@code k} that stand for
 * {@code m*2^k}. A method gives one of the two parts of a result, so that nothing is allocated.
 * Ordinary numbers have the exponent zero, and take the first line of each method.
 */
public final class Wide {
  /** A shift by this much takes any double out of range. */
  private static final int FARTHEST_SHIFT = 4096;

  private static final double LN2_ERROR = 2.3190468138462996e-17;

  private Wide() {}

  /** {@code m*2^k}, rounded to a double. */
  public static double scaled(double m, double k) {
    return isZero(k) ? m : shifted(m, k);
  }

  /** One test and one jump, where a comparison of doubles takes a second for NaN. */
  private static boolean isZero(double exponent) {
    return Double.doubleToRawLongBits(exponent) << 1 == 0;
  }

  private static double shifted(double m, double k) {
    if (Math.abs(k) < Double.MAX_EXPONENT) {
      return m * Double.longBitsToDouble((long) ((int) k + Double.MAX_EXPONENT) << 52);
    }
    return Math.scalb(m, (int) Math.max(-FARTHEST_SHIFT, Math.min(FARTHEST_SHIFT, k)));
  }

  /** The same for a function's argument, which is never rounded to zero but to {@code least}. */
  public static double argument(double m, double k, double least) {
    if (k == 0) {
      return m;
    }
    double value = shifted(m, k);
    return m != 0 && Math.abs(value) < least ? Math.copySign(least, m) : value;
  }

  /**
   * The exponent with which the number's fraction lies between {@code 1/window} and {@code window},
   * a power of two. It is a multiple of twice that power's exponent. It is zero for a number that
   * has no fraction, or is too large or too small even for this form.
   */
  public static double normalExponent(double m, double k, double window) {
    int half = Math.getExponent(window);
    int own = Math.getExponent(m);
    if (isZero(k) && ((own >= -half && own < half) || m == 0)) {
      return 0;
    }
    return farExponent(Math.abs(m), k, half);
  }

  private static double farExponent(double size, double k, int half) {
    long exponent = (long) k + exponentOf(size);
    // A float counts exactly up to 2^24, and has the narrow window.
    long farthest = half < Float.SIZE ? 1L << 22 : 1L << 48;
    return size > 0 && size <= Double.MAX_VALUE && Math.abs(exponent) < farthest
        ? (double) ((exponent + half) & -2L * half)
        : 0;
  }

  private static int exponentOf(double m) {
    int exponent = Math.getExponent(m);
    return exponent < Double.MIN_EXPONENT ? Math.getExponent(m * 0x1p54) - 54 : exponent;
  }

  /** The fraction of {@code a*2^gap + b}. */
  public static double sum(double a, double b, double gap) {
    if (isZero(gap)) {
      return a + b;
    }
    return leads(a, b, gap) ? a + shifted(b, -gap) : shifted(a, gap) + b;
  }

  /** Its exponent. */
  public static double sumExponent(double a, double b, double gap) {
    return !isZero(gap) && leads(a, b, gap) ? gap : 0;
  }

  private static boolean leads(double a, double b, double gap) {
    return b == 0 || (a != 0 && Math.getExponent(a) + gap > Math.getExponent(b));
  }

  /** {@code m*2^gap}, as far as a comparison can tell, for a gap of at most {@code most}. */
  public static double beside(double m, double gap, double most) {
    return gap == 0 ? m : shifted(m, Math.max(-most, Math.min(most, gap)));
  }

  /** The exponent of {@code exp(x)}, which is zero unless x is beyond {@code plain} in size. */
  public static double expExponent(double x, double plain) {
    double size = Math.abs(x);
    return size > plain && size < (plain < Byte.MAX_VALUE ? 0x1p21 : 0x1p47)
        ? Math.rint(x * Exponentials.LOG2_E)
        : 0;
  }

  /** {@code x + k*log(2)}. */
  public static double plusOctaves(double x, double k) {
    return k == 0 ? x : Fused.fma(k, LN2_ERROR, Fused.fma(k, Exponentials.LN2, x));
  }

  /** The exponent of {@code (m*2^k)^y}. */
  public static double powerExponent(double m, double k, double y) {
    if (Double.isNaN(m)) {
      return 0;
    }
    double exponent = Math.rint(y * (k + Exponentials.log2(Math.abs(m))));
    return Double.isFinite(exponent) ? Math.max(-0x1p60, Math.min(0x1p60, exponent)) : 0;
  }

  /** The fraction of that power, which is about 1, or NaN. */
  public static double powerFraction(double m, double k, double y) {
    double size = Math.abs(m);
    if (!(size > 0 && size <= Double.MAX_VALUE && Double.isFinite(y))) {
      return Double.NaN;
    }
    double sign = m < 0 ? Math.pow(-1, y) : 1;
    double exponent = powerExponent(m, k, y);
    if (Math.abs(exponent) > 0x1p49) {
      return sign;
    }
    int own = Exponentials.nearestExponent(size);
    double base = Math.scalb(size, -own);
    // The power of the base is taken in range, and then squared as often as it needs.
    int halvings = Math.max(0, Math.getExponent(y * Exponentials.log2(base)) - 8);
    double power = Math.pow(base, Math.scalb(y, -halvings));
    double octaves = 0;
    for (int i = 0; i < halvings; i++) {
      int excess = Math.getExponent(power);
      power = Math.scalb(power, -excess);
      power *= power;
      octaves = 2 * (octaves + excess);
    }
    double product = y * (k + own);
    double whole = Math.rint(product);
    double rest = (product - whole) + Exact.productError(y, k + own, product);
    return sign * shifted(power * Exponentials.exp2(rest), whole + octaves - exponent);
  }

  /** The fraction of a sum, whose terms' fractions are followed by their exponents. */
  public static double totalFraction(double[] parts, int from, int count) {
    int terms = count / 2;
    return areZero(parts, from + terms, terms)
        ? Sums.ordered(parts, from, terms)
        : total(parts, from, terms, false);
  }

  public static float totalFraction(float[] parts, int from, int count) {
    return (float) total(parts, from, count / 2, false);
  }

  /** Its exponent. */
  public static double totalExponent(double[] parts, int from, int count) {
    int terms = count / 2;
    return areZero(parts, from + terms, terms) ? 0 : total(parts, from, terms, true);
  }

  public static float totalExponent(float[] parts, int from, int count) {
    return (float) total(parts, from, count / 2, true);
  }

  private static boolean areZero(double[] exponents, int from, int count) {
    // Each is compared with the next, since the JDK vectorizes that.
    int last = from + count - 1;
    return exponents[from] == 0
        && Arrays.equals(exponents, from, last, exponents, from + 1, last + 1);
  }

  private static double total(Object parts, int from, int terms, boolean wantsExponent) {
    double m = -0.0;
    double k = 0;
    for (int i = from; i < from + terms; i++) {
      double term = Reals.get(parts, i);
      double gap = Reals.get(parts, i + terms) - k;
      k += sumExponent(term, m, gap);
      m = parts instanceof float[] ? (float) sum(term, m, gap) : sum(term, m, gap);
    }
    return wantsExponent ? k : m;
  }
}
