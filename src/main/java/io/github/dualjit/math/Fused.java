package io.github.dualjit.math;

/** {@code a*b + c} with one rounding, which unlike {@link Math#fma} never allocates. */
public final class Fused {
  /** Whether {@link Math#fma} is one instruction here. If not, it goes through BigDecimal. */
  public static final boolean IN_HARDWARE = keepsPayload();

  private Fused() {}

  // The instruction passes a NaN's payload on, and the JDK's stand-in returns Double.NaN. Asking
  // the management beans instead would add a tenth of a second to a cold start. A processor that
  // drops payloads only loses speed.
  private static boolean keepsPayload() {
    long marked = 0x7ff8_0000_0000_0001L;
    return Double.doubleToRawLongBits(Math.fma(Double.longBitsToDouble(marked), 1, 1)) == marked;
  }

  public static double fma(double a, double b, double c) {
    return IN_HARDWARE ? Math.fma(a, b, c) : inSoftware(a, b, c);
  }

  /** The same for arguments that are floats, rounded once to float. */
  public static double fmaSingle(double a, double b, double c) {
    return IN_HARDWARE ? Math.fma((float) a, (float) b, (float) c) : singleInSoftware(a, b, c);
  }

  static double singleInSoftware(double a, double b, double c) {
    double product = a * b;
    double sum = product + c;
    double error = Exact.sumError(product, c, sum);
    long bits = Double.doubleToRawLongBits(sum);
    // Rounding to odd first makes the second rounding harmless.
    if (Math.abs(error) > 0 && (bits & 1) == 0) {
      bits += (error > 0) == (sum > 0) ? 1 : -1;
    }
    return (float) Double.longBitsToDouble(bits);
  }

  static double inSoftware(double a, double b, double c) {
    if (a == 0 || b == 0 || !Double.isFinite(a) || !Double.isFinite(b)) {
      return a * b + c;
    }
    if (c == 0) {
      return a * b;
    }
    return Double.isFinite(c) ? addAsIntegers(a, b, c) : c;
  }

  // Both terms become 126-bit integers. Their low bits are zero, so terms close enough to cancel
  // are aligned without loss.
  private static double addAsIntegers(double a, double b, double c) {
    long productHigh = Math.multiplyHigh(significand(a) << 10, significand(b) << 10);
    long productLow = (significand(a) << 10) * (significand(b) << 10);
    long addend = significand(c) << 9;
    int productScale = exponent(a) + exponent(b) - 124;
    int addendScale = exponent(c) - 125;
    int scale = Math.max(productScale, addendScale);

    long high = shiftedHigh(productHigh, scale - productScale);
    long low = shiftedLow(productHigh, productLow, scale - productScale);
    long otherHigh = shiftedHigh(addend, scale - addendScale);
    long otherLow = shiftedLow(addend, 0, scale - addendScale);
    boolean negative = (a < 0) != (b < 0);
    if (negative != (c < 0)) {
      otherHigh = negatedHigh(otherHigh, otherLow);
      otherLow = -otherLow;
    }
    low += otherLow;
    high += otherHigh + (Long.compareUnsigned(low, otherLow) < 0 ? 1 : 0);
    if (high == 0 && low == 0) {
      return 0;
    }
    if (high < 0) {
      high = negatedHigh(high, low);
      low = -low;
      negative = !negative;
    }
    double magnitude = round(high, low, scale);
    return negative ? -magnitude : magnitude;
  }

  private static double round(long high, long low, int scale) {
    int length =
        high == 0 ? 64 - Long.numberOfLeadingZeros(low) : 128 - Long.numberOfLeadingZeros(high);
    int lastPlace = Math.max(scale + length - 53, -1074);
    int shift = lastPlace - scale - 2;
    long guarded = shift < 0 ? low << -shift : shiftedLow(high, low, shift);
    long nearestEven = (guarded + 1 + ((guarded >> 2) & 1)) >> 2;
    return Math.scalb((double) nearestEven, lastPlace);
  }

  private static long negatedHigh(long high, long low) {
    return low == 0 ? -high : ~high;
  }

  private static long shiftedHigh(long high, int shift) {
    return shift < 64 ? high >>> shift : 0;
  }

  /** The low word after a right shift, made odd if any bit was lost. */
  private static long shiftedLow(long high, long low, int shift) {
    if (shift == 0) {
      return low;
    }
    if (shift < 64) {
      return (high << -shift) | (low >>> shift) | ((low << -shift) == 0 ? 0 : 1);
    }
    int rest = Math.min(shift - 64, 63);
    long kept = high >>> rest;
    return kept | (low == 0 && (kept << rest) == high ? 0 : 1);
  }

  private static int exponent(double x) {
    return Math.abs(x) < Double.MIN_NORMAL
        ? Math.getExponent(x * 0x1p54) - 54
        : Math.getExponent(x);
  }

  private static long significand(double x) {
    double normal = Math.abs(x) < Double.MIN_NORMAL ? x * 0x1p54 : x;
    return (Double.doubleToRawLongBits(normal) & ((1L << 52) - 1)) | (1L << 52);
  }
}
