package io.github.dualjit.rounding;

import io.github.dualjit.rounding.bits.Layout;

/**
 * Encodes and decodes arrays, with one code in the low bits of each element.
 *
 * <pre>{@code
 * byte[] codes = new byte[2];
 * Rounder rounder = FloatFormat.E4M3.rounder(RoundMode.TIES_TO_EVEN, true);
 * Codes.encode(rounder, new double[] {0.3, 1000}, codes); // 0x2A, 0x7E
 * }</pre>
 *
 * <p>To encode stochastically, round the array first: no mode changes a value of the format. A
 * method that refuses its arguments has written nothing. The class keeps no state, so threads may
 * share it.
 */
public final class Codes {
  private Codes() {}

  /**
   * Rounds numbers and stores their codes as {@code byte}s.
   *
   * @param rounder the format, and a deterministic way to round to it
   * @param in the numbers
   * @param codes receives their codes
   * @throws ArithmeticException if a result is NaN and the format has none
   * @throws IllegalArgumentException if the lengths differ, or a code of the format does not fit in
   *     a {@code byte}
   * @throws IllegalStateException if the mode is stochastic
   */
  public static void encode(Rounder rounder, double[] in, byte[] codes) {
    checkShape(rounder.format(), Byte.SIZE, in.length, "codes", codes.length);
    rounder.checkRoundable(in);
    Layout layout = rounder.format().layout();
    for (int i = 0; i < in.length; i++) {
      codes[i] = (byte) layout.codeOf(rounder.round(in[i]));
    }
  }

  /**
   * Rounds numbers and stores their codes as {@code short}s.
   *
   * @param rounder the format, and a deterministic way to round to it
   * @param in the numbers
   * @param codes receives their codes
   * @throws ArithmeticException if a result is NaN and the format has none
   * @throws IllegalArgumentException if the lengths differ, or a code of the format does not fit in
   *     a {@code short}
   * @throws IllegalStateException if the mode is stochastic
   */
  public static void encode(Rounder rounder, double[] in, short[] codes) {
    checkShape(rounder.format(), Short.SIZE, in.length, "codes", codes.length);
    rounder.checkRoundable(in);
    Layout layout = rounder.format().layout();
    for (int i = 0; i < in.length; i++) {
      codes[i] = (short) layout.codeOf(rounder.round(in[i]));
    }
  }

  /**
   * Rounds numbers and stores their codes as {@code int}s.
   *
   * @param rounder the format, and a deterministic way to round to it
   * @param in the numbers
   * @param codes receives their codes
   * @throws ArithmeticException if a result is NaN and the format has none
   * @throws IllegalArgumentException if the lengths differ, or a code of the format does not fit in
   *     an {@code int}
   * @throws IllegalStateException if the mode is stochastic
   */
  public static void encode(Rounder rounder, double[] in, int[] codes) {
    checkShape(rounder.format(), Integer.SIZE, in.length, "codes", codes.length);
    rounder.checkRoundable(in);
    Layout layout = rounder.format().layout();
    for (int i = 0; i < in.length; i++) {
      codes[i] = (int) layout.codeOf(rounder.round(in[i]));
    }
  }

  /**
   * Rounds numbers and stores their codes as {@code long}s.
   *
   * @param rounder the format, and a deterministic way to round to it
   * @param in the numbers
   * @param codes receives their codes
   * @throws ArithmeticException if a result is NaN and the format has none
   * @throws IllegalArgumentException if the lengths differ
   * @throws IllegalStateException if the mode is stochastic
   */
  public static void encode(Rounder rounder, double[] in, long[] codes) {
    checkShape(rounder.format(), Long.SIZE, in.length, "codes", codes.length);
    rounder.checkRoundable(in);
    Layout layout = rounder.format().layout();
    for (int i = 0; i < in.length; i++) {
      codes[i] = layout.codeOf(rounder.round(in[i]));
    }
  }

  /**
   * Gives the values of codes stored as {@code byte}s.
   *
   * @param format the format
   * @param codes the codes, read as unsigned
   * @param out receives their exact values
   * @throws IllegalArgumentException if the lengths differ, or a code has too many bits, or a code
   *     of the format does not fit in a {@code byte}
   */
  public static void decode(FloatFormat format, byte[] codes, double[] out) {
    checkShape(format, Byte.SIZE, codes.length, "out", out.length);
    for (byte code : codes) {
      format.checkCode(Byte.toUnsignedLong(code));
    }
    for (int i = 0; i < codes.length; i++) {
      out[i] = format.layout().decode(Byte.toUnsignedLong(codes[i]));
    }
  }

  /**
   * Gives the values of codes stored as {@code short}s.
   *
   * @param format the format
   * @param codes the codes, read as unsigned
   * @param out receives their exact values
   * @throws IllegalArgumentException if the lengths differ, or a code has too many bits, or a code
   *     of the format does not fit in a {@code short}
   */
  public static void decode(FloatFormat format, short[] codes, double[] out) {
    checkShape(format, Short.SIZE, codes.length, "out", out.length);
    for (short code : codes) {
      format.checkCode(Short.toUnsignedLong(code));
    }
    for (int i = 0; i < codes.length; i++) {
      out[i] = format.layout().decode(Short.toUnsignedLong(codes[i]));
    }
  }

  /**
   * Gives the values of codes stored as {@code int}s.
   *
   * @param format the format
   * @param codes the codes, read as unsigned
   * @param out receives their exact values
   * @throws IllegalArgumentException if the lengths differ, or a code has too many bits, or a code
   *     of the format does not fit in an {@code int}
   */
  public static void decode(FloatFormat format, int[] codes, double[] out) {
    checkShape(format, Integer.SIZE, codes.length, "out", out.length);
    for (int code : codes) {
      format.checkCode(Integer.toUnsignedLong(code));
    }
    for (int i = 0; i < codes.length; i++) {
      out[i] = format.layout().decode(Integer.toUnsignedLong(codes[i]));
    }
  }

  /**
   * Gives the values of codes stored as {@code long}s.
   *
   * @param format the format
   * @param codes the codes, read as unsigned
   * @param out receives their exact values
   * @throws IllegalArgumentException if the lengths differ, or a code has too many bits
   */
  public static void decode(FloatFormat format, long[] codes, double[] out) {
    checkShape(format, Long.SIZE, codes.length, "out", out.length);
    for (long code : codes) {
      format.checkCode(code);
    }
    for (int i = 0; i < codes.length; i++) {
      out[i] = format.layout().decode(codes[i]);
    }
  }

  private static void checkShape(
      FloatFormat format, int width, int inputLength, String output, int outputLength) {
    if (format.bits() > width) {
      throw new IllegalArgumentException(
          "expected elements of at least %s bits for the codes of %s, but got %s bits"
              .formatted(format.bits(), format, width));
    }
    Lengths.check(output, outputLength, inputLength);
  }
}
