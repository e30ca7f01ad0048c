package io.github.dualjit.rounding.bits;

import static io.github.dualjit.rounding.bits.Carry.FRACTION_BITS;

/**
 * Rounds doubles to one format in one mode, on their bits. A result that the format cannot hold is
 * NaN. It is a record so that HotSpot folds its fields wherever the grid itself is a constant.
 *
 * @param dropped how many low bits of a double a normal value of the format lacks
 * @param parityFlip 1 if the last kept bit of a double and that of its code differ, else 0
 * @param plainFrom the bits of the least magnitude that is normal here and in a double
 * @param minBits the bits of the least positive value
 * @param maxBits the bits of the greatest finite value
 * @param above what a finite positive number becomes when it overflows
 * @param below what a finite negative number becomes when it overflows
 * @param infinite what positive infinity becomes
 */
public record Grid(
    Layout layout,
    Carry carry,
    int dropped,
    long parityFlip,
    long plainFrom,
    long minBits,
    long maxBits,
    double above,
    double below,
    double infinite) {
  /** The most random bits that one rounding takes. */
  public static final int MAX_RANDOM_BITS = 32;

  private static final int STORED_BITS = 52;
  private static final long LEADING_BIT = 1L << STORED_BITS;
  private static final long INFINITY_BITS = 0x7FFL << STORED_BITS;
  private static final int DETERMINISTIC = 0;

  /** The grid for the rounding mode with this name. */
  public static Grid of(Layout layout, String mode, boolean saturate) {
    double max = layout.max();
    double infinite = saturate ? max : layout.infinities() ? Double.POSITIVE_INFINITY : Double.NaN;
    boolean truncates = mode.equals("TOWARD_ZERO");
    double leastNormal = Math.max(Math.scalb(1.0, layout.minExponent()), Double.MIN_NORMAL);
    return new Grid(
        layout,
        Carry.of(mode),
        STORED_BITS + 1 - layout.precision(),
        layout.precision() == 1 ? (layout.bias() + 1) & 1 : 0,
        Double.doubleToRawLongBits(leastNormal),
        Double.doubleToRawLongBits(layout.min()),
        Double.doubleToRawLongBits(max),
        truncates || mode.equals("TOWARD_NEGATIVE") ? max : infinite,
        truncates || mode.equals("TOWARD_POSITIVE") ? -max : withSign(infinite, -1),
        infinite);
  }

  /** Rounds in a deterministic mode. */
  public double round(double x) {
    long bits = Double.doubleToRawLongBits(x);
    long magnitude = layout.signed() ? bits & Long.MAX_VALUE : bits;
    if (magnitude < plainFrom || magnitude > maxBits) {
      return round(x, 0, DETERMINISTIC);
    }
    if (dropped == 0) {
      return x;
    }
    long addend = carry.addend(bits, (bits >>> dropped) ^ parityFlip, dropped);
    return Double.longBitsToDouble((bits + addend) & (-1L << dropped));
  }

  /** Rounds in a stochastic mode, with random bits that are in range. */
  public double round(double x, long randomBits, int bitCount) {
    long bits = Double.doubleToRawLongBits(x);
    long magnitude = bits & Long.MAX_VALUE;
    if (magnitude > INFINITY_BITS || (!layout.signed() && x < 0)) {
      return withSign(Double.NaN, bits);
    }
    if (magnitude == INFINITY_BITS) {
      return withSign(infinite, bits);
    }
    if (magnitude < minBits && !layout.subnormals()) {
      return Double.longBitsToDouble(minBits);
    }
    long rounded = magnitude == 0 ? 0 : roundMagnitude(bits, randomBits, bitCount);
    if (rounded > maxBits) {
      return bits < 0 ? below : above;
    }
    if (rounded == 0 && !layout.negativeZero()) {
      return 0;
    }
    return Double.longBitsToDouble(rounded | (bits & Long.MIN_VALUE));
  }

  /** The bits of the rounded magnitude of a finite nonzero number, as if nothing overflowed. */
  private long roundMagnitude(long bits, long randomBits, int bitCount) {
    long magnitude = bits & Long.MAX_VALUE;
    int field = Math.max((int) (magnitude >>> STORED_BITS), 1);
    long significand = magnitude - (field - 1) * LEADING_BIT;
    int exponent = Math.max(Layout.floorLog2(magnitude), layout.minExponent());
    int shift = exponent - (field - Double.MAX_EXPONENT) + dropped;
    if (shift > STORED_BITS) {
      return goesUp(bits, 0, smallFraction(significand, shift), randomBits, bitCount) * minBits;
    }
    long whole = significand >>> shift;
    long parity = layout.precision() == 1 ? whole & (exponent + layout.bias()) : whole;
    long discarded = significand - (whole << shift);
    long up = goesUp(bits, parity, discarded << (FRACTION_BITS - shift), randomBits, bitCount);
    return magnitude - discarded + (up << shift);
  }

  /** The fraction {@code significand / 2^shift}. Its last bit records any that fall off the end. */
  private static long smallFraction(long significand, int shift) {
    if (shift <= FRACTION_BITS) {
      return significand << (FRACTION_BITS - shift);
    }
    int lost = Math.min(shift - FRACTION_BITS, Long.SIZE - 1);
    long kept = significand >>> lost;
    return kept << lost == significand ? kept : kept | 1;
  }

  /** 1 if the magnitude goes up, else 0. */
  private long goesUp(long sign, long parity, long fraction, long randomBits, int bitCount) {
    if (bitCount == DETERMINISTIC) {
      return (fraction + carry.addend(sign, parity, FRACTION_BITS)) >>> FRACTION_BITS;
    }
    int width = FRACTION_BITS - bitCount;
    long scaled = (fraction + carry.addend(sign, fraction >>> width, width)) >>> width;
    return (scaled + randomBits) >>> bitCount;
  }

  private static double withSign(double magnitude, long sign) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(magnitude) | (sign & Long.MIN_VALUE));
  }
}
