package io.github.dualjit.rounding;

/**
 * Converts directly between {@code float} and the bits of {@link FloatFormat#BFLOAT16}.
 *
 * <pre>{@code
 * short bits = Bfloat16.fromFloat(1.1f); // 0x3F8D
 * float back = Bfloat16.toFloat(bits); // 1.1015625
 * }</pre>
 *
 * <p>The results are those of {@link FloatFormat#encode} and {@link FloatFormat#decode}: ties go to
 * even, and nothing saturates. In both directions a NaN keeps its sign, loses its payload and
 * becomes quiet. Do not narrow a {@code double} to come here, because that rounds twice.
 *
 * <p>The class keeps no state, so threads may share it.
 */
public final class Bfloat16 {
  private static final int DROPPED_BITS = 16;
  private static final int BELOW_HALF = 0x7FFF;
  private static final int INFINITY = 0x7F80_0000;
  private static final int QUIET_NAN = 0x7FC0_0000;

  private Bfloat16() {}

  /**
   * Rounds a {@code float} to bfloat16.
   *
   * @param x the number
   * @return the code of the result
   */
  public static short fromFloat(float x) {
    int bits = withoutPayload(Float.floatToRawIntBits(x));
    int odd = (bits >>> DROPPED_BITS) & 1;
    return (short) ((bits + BELOW_HALF + odd) >>> DROPPED_BITS);
  }

  /**
   * Rounds an array of {@code float}s to bfloat16.
   *
   * @param in the numbers
   * @param codes receives the codes of the results
   * @throws IllegalArgumentException if the lengths differ; nothing is written
   */
  public static void fromFloat(float[] in, short[] codes) {
    Lengths.check("codes", codes.length, in.length);
    for (int i = 0; i < in.length; i++) {
      codes[i] = fromFloat(in[i]);
    }
  }

  /**
   * Widens a bfloat16.
   *
   * @param code its code
   * @return its exact value
   */
  public static float toFloat(short code) {
    return Float.intBitsToFloat(withoutPayload(code << DROPPED_BITS));
  }

  /**
   * Widens an array of bfloat16s.
   *
   * @param codes their codes
   * @param out receives their exact values
   * @throws IllegalArgumentException if the lengths differ; nothing is written
   */
  public static void toFloat(short[] codes, float[] out) {
    Lengths.check("out", out.length, codes.length);
    for (int i = 0; i < codes.length; i++) {
      out[i] = toFloat(codes[i]);
    }
  }

  private static int withoutPayload(int bits) {
    return (bits & Integer.MAX_VALUE) > INFINITY ? (bits & Integer.MIN_VALUE) | QUIET_NAN : bits;
  }
}
