package io.github.dualjit.rounding;

import io.github.dualjit.rounding.FloatFormat.Feature;
import java.math.BigInteger;

/**
 * The definition of rounding in whole numbers of 2^-1074, which every double is. It shares no code
 * with the rounders.
 *
 * @param value the result, or NaN where the format cannot hold it
 * @param clamped whether an overflow gave the format's maximum
 */
public record ExactRounding(double value, boolean clamped) {
  private static final int SCALE = 1074;

  /** Rounds a number. A deterministic mode ignores the random bits. */
  public static ExactRounding of(Rounder rounder, double x, long randomBits, int bitCount) {
    FloatFormat format = rounder.format();
    if (Double.isNaN(x) || (x < 0 && !has(format, Feature.SIGNED))) {
      return new ExactRounding(Double.NaN, false);
    }
    if (Double.isInfinite(x)) {
      return overflow(rounder, x);
    }
    boolean subnormals = has(format, Feature.SUBNORMALS);
    BigInteger magnitude = units(Math.abs(x));
    if (!subnormals && magnitude.compareTo(magnitudeOf(format, 0)) < 0) {
      return new ExactRounding(toDouble(magnitudeOf(format, 0)), false);
    }
    int exponent = magnitude.bitLength() - 1 - SCALE;
    exponent = subnormals ? Math.max(exponent, 1 - format.bias()) : exponent;
    BigInteger step = BigInteger.ONE.shiftLeft(exponent - format.precision() + 1 + SCALE);
    BigInteger[] split = magnitude.divideAndRemainder(step);
    boolean odd =
        split[0].testBit(0) && (format.precision() > 1 || (exponent + format.bias()) % 2 != 0);
    boolean up =
        rounder.mode().isStochastic()
            ? scaledFraction(rounder.mode(), split[1].shiftLeft(bitCount), step) + randomBits
                >= 1L << bitCount
            : goesUp(rounder.mode(), x, split[1], step, odd);
    BigInteger rounded = (up ? split[0].add(BigInteger.ONE) : split[0]).multiply(step);
    if (rounded.compareTo(max(format)) > 0) {
      return overflow(rounder, x);
    }
    boolean plainZero = rounded.signum() == 0 && !has(format, Feature.NEGATIVE_ZERO);
    return new ExactRounding(plainZero ? 0.0 : Math.copySign(toDouble(rounded), x), false);
  }

  private static boolean goesUp(
      RoundMode mode, double x, BigInteger rest, BigInteger step, boolean odd) {
    int againstHalf = rest.shiftLeft(1).compareTo(step);
    return switch (mode) {
      case TOWARD_POSITIVE -> rest.signum() > 0 && x > 0;
      case TOWARD_NEGATIVE -> rest.signum() > 0 && x < 0;
      case TIES_TO_AWAY -> againstHalf >= 0;
      case TIES_TO_EVEN -> againstHalf > 0 || (againstHalf == 0 && odd);
      default -> false;
    };
  }

  private static long scaledFraction(RoundMode mode, BigInteger scaledRest, BigInteger step) {
    BigInteger[] split = scaledRest.divideAndRemainder(step);
    int againstHalf = split[1].shiftLeft(1).compareTo(step);
    boolean odd = split[0].testBit(0);
    boolean up =
        switch (mode) {
          case STOCHASTIC -> againstHalf > 0 || (againstHalf == 0 && odd);
          case STOCHASTIC_ODD -> againstHalf > 0 || (againstHalf == 0 && !odd);
          case STOCHASTIC_FAST -> againstHalf >= 0;
          default -> false;
        };
    return split[0].longValueExact() + (up ? 1 : 0);
  }

  private static ExactRounding overflow(Rounder rounder, double x) {
    RoundMode inward = x > 0 ? RoundMode.TOWARD_NEGATIVE : RoundMode.TOWARD_POSITIVE;
    boolean truncates = rounder.mode() == RoundMode.TOWARD_ZERO || rounder.mode() == inward;
    if (rounder.saturates() || (truncates && Double.isFinite(x))) {
      return new ExactRounding(Math.copySign(toDouble(max(rounder.format())), x), true);
    }
    boolean infinities = has(rounder.format(), Feature.INFINITIES);
    return new ExactRounding(infinities ? x * Double.POSITIVE_INFINITY : Double.NaN, false);
  }

  private static BigInteger max(FloatFormat format) {
    long top = (1L << (format.bits() - (has(format, Feature.SIGNED) ? 1 : 0))) - 1;
    return magnitudeOf(format, top - format.nanCodes() - (has(format, Feature.INFINITIES) ? 1 : 0));
  }

  private static BigInteger magnitudeOf(FloatFormat format, long code) {
    int p = format.precision();
    long leading = 1L << (p - 1);
    int field = (int) (code / leading);
    return field == 0 && has(format, Feature.SUBNORMALS)
        ? BigInteger.valueOf(code).shiftLeft(2 - p - format.bias() + SCALE)
        : BigInteger.valueOf(leading + code % leading)
            .shiftLeft(field - format.bias() - p + 1 + SCALE);
  }

  private static BigInteger units(double magnitude) {
    int exponent = Math.max(Math.getExponent(magnitude), Double.MIN_EXPONENT) - 52;
    return BigInteger.valueOf((long) Math.scalb(magnitude, -exponent)).shiftLeft(exponent + SCALE);
  }

  private static double toDouble(BigInteger units) {
    int zeros = Math.max(units.getLowestSetBit(), 0);
    return Math.scalb((double) units.shiftRight(zeros).longValueExact(), zeros - SCALE);
  }

  private static boolean has(FloatFormat format, Feature feature) {
    return format.features().contains(feature);
  }
}
