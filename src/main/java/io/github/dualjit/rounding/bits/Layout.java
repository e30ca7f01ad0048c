package io.github.dualjit.rounding.bits;

/** What the codes of a format mean. Every value of a layout is exactly a {@code double}. */
public record Layout(
    int bits,
    int precision,
    int bias,
    long nanCodes,
    boolean infinities,
    boolean negativeZero,
    boolean signed,
    boolean subnormals) {
  private static final int DOUBLE_PRECISION = 53;
  private static final int LEAST_DOUBLE_EXPONENT = -1074;
  private static final int MOST_EXPONENT_BITS = 12;

  /** Returns this layout, or refuses it with an {@link IllegalArgumentException}. */
  public Layout validated() {
    if (bits < 1 || bits > Long.SIZE) {
      throw impossible("expected 1 to 64 bits, but got " + bits);
    }
    if (precision < 1 || precision > DOUBLE_PRECISION) {
      throw impossible("expected a precision of 1 to 53, but got " + precision);
    }
    int exponentBits = magnitudeBits() - (precision - 1);
    if (exponentBits < 1 || exponentBits > MOST_EXPONENT_BITS) {
      throw impossible(
          "expected 1 to 12 exponent bits, but %s bits with a precision of %s leave %s"
              .formatted(bits, precision, exponentBits));
    }
    if (magnitudeBits() == Long.SIZE) {
      throw impossible("expected at most 63 bits besides the sign, but got 64");
    }
    if (negativeZero && !signed) {
      throw impossible("an unsigned format cannot have a negative zero");
    }
    if (signed && !subnormals) {
      throw impossible(
          "a signed format needs subnormals: the sign bit alone is negative zero or NaN,"
              + " so the negative of the least value would have no code");
    }
    checkRange();
    return this;
  }

  private void checkRange() {
    long mostNanCodes = topCode() - (infinities ? 1 : 0) - (subnormals ? 1 : 0);
    if (mostNanCodes < 0) {
      throw impossible("zero and infinity leave no code for a positive finite value");
    }
    if (nanCodes < 0 || nanCodes > mostNanCodes) {
      throw impossible(
          "expected 0 to %s NaN codes, which leaves a positive finite value, but got %s"
              .formatted(mostNanCodes, nanCodes));
    }
    long finestStep = (subnormals ? 1L : 0L) - bias - (precision - 1);
    if (finestStep < LEAST_DOUBLE_EXPONENT) {
      throw impossible(
          "the bias %s gives steps of 2^%s, but a double's least is 2^-1074"
              .formatted(bias, finestStep));
    }
    long topExponent = Math.max(maxCode() >>> (precision - 1), subnormals ? 1 : 0) - bias;
    if (topExponent > Double.MAX_EXPONENT) {
      throw impossible(
          "the bias %s gives the exponent %s, but a double's greatest is 1023"
              .formatted(bias, topExponent));
    }
  }

  private static IllegalArgumentException impossible(String reason) {
    return new IllegalArgumentException("impossible format: " + reason);
  }

  public boolean hasNaN() {
    return nanCodes > 0 || (signed && !negativeZero);
  }

  /** The least positive value. */
  public double min() {
    return magnitude(subnormals ? 1 : 0);
  }

  /** The greatest finite value. */
  public double max() {
    return magnitude(maxCode());
  }

  /** The distance from {@link #max()} to the value that would follow it. */
  public double topStep() {
    return Math.scalb(1.0, exponentOf(maxCode()) - (precision - 1));
  }

  /** The exponent of the least value that has its leading bit. */
  int minExponent() {
    return (subnormals ? 1 : 0) - bias;
  }

  /** The value of a code of at most {@link #bits()} bits. */
  public double decode(long code) {
    long unsigned = code & topCode();
    boolean negative = unsigned != code;
    if (unsigned > topCode() - nanCodes || (negative && unsigned == 0 && !negativeZero)) {
      return Math.copySign(Double.NaN, negative && unsigned != 0 ? -1 : 1);
    }
    double magnitude = unsigned > maxCode() ? Double.POSITIVE_INFINITY : magnitude(unsigned);
    return negative ? -magnitude : magnitude;
  }

  /** The code of a value that the format holds exactly. */
  public long codeOf(double value) {
    long sign = signed && Double.doubleToRawLongBits(value) < 0 ? topCode() + 1 : 0;
    if (Double.isNaN(value)) {
      return nanCodes == 0 ? topCode() + 1 : sign | quietNanCode();
    }
    if (Double.isInfinite(value)) {
      return sign | (maxCode() + 1);
    }
    if (value == 0) {
      return sign;
    }
    double magnitude = Math.abs(value);
    int exponent = Math.max(floorLog2(Double.doubleToRawLongBits(magnitude)), minExponent());
    long steps = (long) Math.scalb(magnitude, precision - 1 - exponent);
    // The leading bit of a normal value carries into the exponent field.
    return sign | (((exponent + bias - 1L) << (precision - 1)) + steps);
  }

  /** The exponent of the leading bit of a positive finite double, given as its bits. */
  static int floorLog2(long magnitude) {
    int field = (int) (magnitude >>> 52);
    return field != 0
        ? field - Double.MAX_EXPONENT
        : LEAST_DOUBLE_EXPONENT + 63 - Long.numberOfLeadingZeros(magnitude);
  }

  /** Only the top bit of the fraction is set, if that code is one of the NaNs. */
  private long quietNanCode() {
    long quietBit = (1L << (precision - 1)) >>> 1;
    return quietBit > 0 && nanCodes >= quietBit ? topCode() - quietBit + 1 : topCode();
  }

  private double magnitude(long code) {
    long leadingBit = 1L << (precision - 1);
    long steps = subnormals && code < leadingBit ? code : leadingBit | (code & (leadingBit - 1));
    return Math.scalb((double) steps, exponentOf(code) - (precision - 1));
  }

  private int exponentOf(long code) {
    return Math.max((int) (code >>> (precision - 1)) - bias, minExponent());
  }

  private int magnitudeBits() {
    return signed ? bits - 1 : bits;
  }

  private long topCode() {
    return (1L << magnitudeBits()) - 1;
  }

  private long maxCode() {
    return topCode() - nanCodes - (infinities ? 1 : 0);
  }
}
