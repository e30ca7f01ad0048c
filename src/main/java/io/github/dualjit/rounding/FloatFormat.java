package io.github.dualjit.rounding;

import static io.github.dualjit.rounding.FloatFormat.Feature.INFINITIES;
import static io.github.dualjit.rounding.FloatFormat.Feature.NEGATIVE_ZERO;
import static io.github.dualjit.rounding.FloatFormat.Feature.SIGNED;
import static io.github.dualjit.rounding.FloatFormat.Feature.SUBNORMALS;

import io.github.dualjit.rounding.bits.Layout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A binary floating-point format whose values are all exactly {@code double}s.
 *
 * <pre>{@code
 * long code = FloatFormat.E4M3.encode(0.3); // 0x2A
 * double value = FloatFormat.E4M3.decode(code); // 0.3125
 * }</pre>
 *
 * <p>A code is the low {@link #bits()} bits of an integer: the sign, if there is one, an exponent
 * field, and {@code precision() - 1} bits of fraction. The top {@link #nanCodes()} codes of each
 * sign are NaN, and the next one down is infinity if the format has it. In a signed format without
 * negative zero, the sign bit alone is NaN.
 *
 * <p>A format is immutable and may be shared between threads. Two are equal if their codes have the
 * same layout.
 */
public final class FloatFormat {
  /** What a format may have. This enum may gain constants. */
  public enum Feature {
    /** An infinity of each sign that the format has. */
    INFINITIES,
    /** A zero of each sign. Needs {@link #SIGNED}. */
    NEGATIVE_ZERO,
    /** A sign bit. Needs {@link #SUBNORMALS}. */
    SIGNED,
    /** An exponent field of 0 stands for zero and the subnormal values. Without it, no zero. */
    SUBNORMALS
  }

  private static final Set<Feature> IEEE = Set.of(INFINITIES, NEGATIVE_ZERO, SIGNED, SUBNORMALS);
  private static final Set<Feature> FINITE = Set.of(NEGATIVE_ZERO, SIGNED, SUBNORMALS);
  private static final Set<Feature> FNUZ = Set.of(SIGNED, SUBNORMALS);
  private static final Set<Feature> P3109 = Set.of(INFINITIES, SIGNED, SUBNORMALS);
  private static final Set<Feature> SCALE = Set.of();
  private static final List<FloatFormat> NAMED = new ArrayList<>();

  /** IEEE 754 single precision, Java's {@code float}. */
  public static final FloatFormat BINARY32 = define("binary32", 32, 24, 127, (1 << 23) - 1, IEEE);

  /** IEEE 754 half precision, from 2^-24 to 65504. */
  public static final FloatFormat BINARY16 = define("binary16", 16, 11, 15, 1023, IEEE);

  /** The top half of a {@code float}: its range, with a precision of 8 bits. */
  public static final FloatFormat BFLOAT16 = define("bfloat16", 16, 8, 127, 127, IEEE);

  /** TensorFloat-32: the range of binary32 with the precision of binary16, in 19 bits. */
  public static final FloatFormat TF32 = define("tf32", 19, 11, 127, 1023, IEEE);

  /** OCP's 8-bit format with infinities, from 2^-16 to 57344. */
  public static final FloatFormat E5M2 = define("e5m2", 8, 3, 15, 3, IEEE);

  /** OCP's 8-bit format with NaN but no infinities, from 2^-9 to 448. */
  public static final FloatFormat E4M3 = define("e4m3", 8, 4, 7, 1, FINITE);

  /** OCP's 6-bit format from 2^-4 to 28, without NaN or infinities. */
  public static final FloatFormat E3M2 = define("e3m2", 6, 3, 3, 0, FINITE);

  /** OCP's 6-bit format from 2^-3 to 7.5, without NaN or infinities. */
  public static final FloatFormat E2M3 = define("e2m3", 6, 4, 1, 0, FINITE);

  /** OCP's 4-bit format from 0.5 to 6, without NaN or infinities. */
  public static final FloatFormat E2M1 = define("e2m1", 4, 2, 1, 0, FINITE);

  /** OCP's scale: the powers of two from 2^-127 to 2^127, and NaN. No sign and no zero. */
  public static final FloatFormat E8M0 = define("e8m0", 8, 1, 127, 1, SCALE);

  /** 8 bits from 2^-17 to 57344, with one zero, one NaN and no infinities. */
  public static final FloatFormat E5M2FNUZ = define("e5m2fnuz", 8, 3, 16, 0, FNUZ);

  /** 8 bits from 2^-10 to 240, with one zero, one NaN and no infinities. */
  public static final FloatFormat E4M3FNUZ = define("e4m3fnuz", 8, 4, 8, 0, FNUZ);

  /** IEEE P3109's signed, extended 8-bit format of precision 1, from 2^-63 to 2^62. */
  public static final FloatFormat BINARY8P1 = define("binary8p1", 8, 1, 64, 0, P3109);

  /** IEEE P3109's signed, extended 8-bit format of precision 2, from 2^-32 to 2^31. */
  public static final FloatFormat BINARY8P2 = define("binary8p2", 8, 2, 32, 0, P3109);

  /** IEEE P3109's signed, extended 8-bit format of precision 3, from 2^-17 to 49152. */
  public static final FloatFormat BINARY8P3 = define("binary8p3", 8, 3, 16, 0, P3109);

  /** IEEE P3109's signed, extended 8-bit format of precision 4, from 2^-10 to 224. */
  public static final FloatFormat BINARY8P4 = define("binary8p4", 8, 4, 8, 0, P3109);

  /** IEEE P3109's signed, extended 8-bit format of precision 5, from 2^-7 to 15. */
  public static final FloatFormat BINARY8P5 = define("binary8p5", 8, 5, 4, 0, P3109);

  /** IEEE P3109's signed, extended 8-bit format of precision 6, from 2^-6 to 3.875. */
  public static final FloatFormat BINARY8P6 = define("binary8p6", 8, 6, 2, 0, P3109);

  /** IEEE P3109's signed, extended 8-bit format of precision 7, from 2^-6 to 1.96875. */
  public static final FloatFormat BINARY8P7 = define("binary8p7", 8, 7, 1, 0, P3109);

  private final String name;
  private final Set<Feature> features;
  private final Layout layout;
  private final Rounder nearest;

  private FloatFormat(
      String name, int bits, int precision, int bias, long nanCodes, Set<Feature> has) {
    this.name = name;
    Set<Feature> ordered = EnumSet.noneOf(Feature.class);
    ordered.addAll(has);
    features = Collections.unmodifiableSet(ordered);
    layout =
        new Layout(
                bits,
                precision,
                bias,
                nanCodes,
                has.contains(INFINITIES),
                has.contains(NEGATIVE_ZERO),
                has.contains(SIGNED),
                has.contains(SUBNORMALS))
            .validated();
    nearest = new Rounder(this, layout, RoundMode.TIES_TO_EVEN, false);
  }

  private static FloatFormat define(
      String name, int bits, int precision, int bias, long nanCodes, Set<Feature> features) {
    FloatFormat format = new FloatFormat(name, bits, precision, bias, nanCodes, features);
    NAMED.add(format);
    return format;
  }

  /**
   * Lists the formats that have a constant here.
   *
   * @return an unmodifiable list, which may grow in later versions
   */
  public static List<FloatFormat> namedFormats() {
    return Collections.unmodifiableList(NAMED);
  }

  /**
   * Finds a format by its name, in any case.
   *
   * @param name the {@link #name()} of a format, such as {@code "bfloat16"}
   * @return the format
   * @throws IllegalArgumentException if there is none; the message lists the known names
   */
  public static FloatFormat named(String name) {
    String lowerCase = Objects.requireNonNull(name, "name").toLowerCase(Locale.ROOT);
    for (FloatFormat format : NAMED) {
      if (format.name.equals(lowerCase)) {
        return format;
      }
    }
    FloatFormat custom = CustomName.parse(lowerCase);
    if (custom == null) {
      throw new IllegalArgumentException(
          "unknown format '" + name + "'; the known formats are " + NAMED);
    }
    return custom;
  }

  /**
   * Describes any format. If it is one of the named formats, that one is returned.
   *
   * @param bits the width of a code, the sign included
   * @param precision the number of significant bits, the leading one included
   * @param bias what is subtracted from the exponent field
   * @param nanCodes how many codes at the top of each sign are NaN
   * @param features what the format has
   * @return the format
   * @throws IllegalArgumentException if the features contradict each other, or the format has no
   *     exponent bit, no positive finite value, or a value that is not a {@code double}
   */
  public static FloatFormat custom(
      int bits, int precision, int bias, long nanCodes, Set<Feature> features) {
    Set<Feature> has = Set.copyOf(Objects.requireNonNull(features, "features"));
    for (FloatFormat format : NAMED) {
      if (format.bits() == bits
          && format.precision() == precision
          && format.bias() == bias
          && format.nanCodes() == nanCodes
          && format.features.equals(has)) {
        return format;
      }
    }
    String name = CustomName.of(bits, precision, bias, nanCodes, has);
    return new FloatFormat(name, bits, precision, bias, nanCodes, has);
  }

  /**
   * Describes a format in the style of IEEE 754: every feature, the usual bias, and the top
   * exponent kept for infinity and NaN. {@code ieee(5, 10)} is {@link #BINARY16}.
   *
   * @param exponentBits the width of the exponent field, from 2 to 11
   * @param fractionBits the width of the fraction, without the leading bit, from 1 to 52
   * @return the format
   * @throws IllegalArgumentException if a width is out of range
   */
  public static FloatFormat ieee(int exponentBits, int fractionBits) {
    if (exponentBits < 2 || exponentBits > 11 || fractionBits < 1 || fractionBits > 52) {
      throw new IllegalArgumentException(
          "impossible format: expected 2 to 11 exponent bits and 1 to 52 fraction bits, but got "
              + exponentBits
              + " and "
              + fractionBits);
    }
    int bias = (1 << (exponentBits - 1)) - 1;
    long nanCodes = (1L << fractionBits) - 1;
    return custom(1 + exponentBits + fractionBits, fractionBits + 1, bias, nanCodes, IEEE);
  }

  /**
   * Makes a rounder to this format.
   *
   * @param mode how to choose between two neighbours
   * @param saturate whether every overflow, infinity included, gives {@link #max()} with its sign
   * @return the rounder
   */
  public Rounder rounder(RoundMode mode, boolean saturate) {
    return new Rounder(this, layout, Objects.requireNonNull(mode, "mode"), saturate);
  }

  /**
   * Rounds a number, with ties to even and without saturating, and gives its code. For another
   * mode, encode the result of a {@link Rounder}. A NaN loses its payload, and keeps its sign if
   * the format has NaNs of both signs.
   *
   * @param x the number
   * @return the code, in the low {@link #bits()} bits
   * @throws ArithmeticException if the result is NaN and the format has none
   */
  public long encode(double x) {
    return layout.codeOf(nearest.round(x));
  }

  /**
   * Gives the value of a code.
   *
   * @param code the code; widen a {@code byte} or a {@code short} without its sign
   * @return its exact value
   * @throws IllegalArgumentException if a bit above the low {@link #bits()} is set
   */
  public double decode(long code) {
    checkCode(code);
    return layout.decode(code);
  }

  void checkCode(long code) {
    if (bits() < Long.SIZE && code >>> bits() != 0) {
      throw new IllegalArgumentException(
          "expected a code of "
              + name
              + " from 0 to "
              + ((1L << bits()) - 1)
              + ", but got "
              + code);
    }
  }

  /**
   * Names the format.
   *
   * @return a name that {@link #named} accepts, also for a custom format
   */
  public String name() {
    return name;
  }

  /**
   * Gives the width of a code.
   *
   * @return the number of bits, the sign included
   */
  public int bits() {
    return layout.bits();
  }

  /**
   * Gives the precision.
   *
   * @return the number of significant bits, the leading one included
   */
  public int precision() {
    return layout.precision();
  }

  /**
   * Gives the bias.
   *
   * @return what is subtracted from the exponent field
   */
  public int bias() {
    return layout.bias();
  }

  /**
   * Counts the NaN codes at the top of each sign.
   *
   * @return their number, without the NaN that takes the place of a negative zero
   */
  public long nanCodes() {
    return layout.nanCodes();
  }

  /**
   * Lists what the format has.
   *
   * @return an unmodifiable set
   */
  public Set<Feature> features() {
    return features;
  }

  /**
   * Tells whether any code is NaN.
   *
   * @return false if a NaN result is an error
   */
  public boolean hasNaN() {
    return layout.hasNaN();
  }

  /**
   * Gives the least positive value.
   *
   * @return a subnormal value, if the format has any
   */
  public double min() {
    return layout.min();
  }

  /**
   * Gives the greatest finite value.
   *
   * @return the value that saturation gives
   */
  public double max() {
    return layout.max();
  }

  Layout layout() {
    return layout;
  }

  // A layout has exactly one name.
  @Override
  @SuppressWarnings("exports") // callers do not need the annotation
  public boolean equals(@Nullable Object other) {
    return other instanceof FloatFormat that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
