package io.github.dualjit.rounding;

import static io.github.dualjit.rounding.FloatFormat.BINARY16;
import static io.github.dualjit.rounding.FloatFormat.BINARY32;
import static io.github.dualjit.rounding.FloatFormat.E2M1;
import static io.github.dualjit.rounding.FloatFormat.E4M3;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class CodesTest {
  private static final double[] IN = {0.3, -1e40};

  private final double[] out = new double[2];
  private final byte[] bytes = new byte[2];

  private static Rounder saturating(FloatFormat format) {
    return format.rounder(RoundMode.TIES_TO_EVEN, true);
  }

  @Test
  void bytesAreUnsigned() {
    Codes.encode(saturating(E4M3), IN, bytes);
    assertArrayEquals(new byte[] {0x2A, (byte) 0xFE}, bytes);
    Codes.decode(E4M3, bytes, out);
    assertArrayEquals(new double[] {0.3125, -448}, out);
  }

  @Test
  void shortsAreUnsigned() {
    short[] codes = new short[2];
    Codes.encode(saturating(BINARY16), IN, codes);
    assertArrayEquals(new short[] {0x34CD, (short) 0xFBFF}, codes);
    Codes.decode(BINARY16, codes, out);
    assertArrayEquals(new double[] {0.300048828125, -65504}, out);
  }

  @Test
  void intsAreUnsigned() {
    int[] codes = new int[2];
    Codes.encode(saturating(BINARY32), IN, codes);
    assertArrayEquals(new int[] {Float.floatToIntBits(0.3f), 0xFF7FFFFF}, codes);
    Codes.decode(BINARY32, codes, out);
    assertArrayEquals(new double[] {0.3f, -Float.MAX_VALUE}, out);
  }

  @Test
  void longsHoldAnyFormat() {
    long[] codes = new long[2];
    Codes.encode(saturating(FloatFormat.ieee(11, 52)), IN, codes);
    Codes.decode(FloatFormat.ieee(11, 52), codes, out);
    assertArrayEquals(IN, out);
  }

  @Test
  void refusalsWriteNothing() {
    Class<IllegalArgumentException> illegal = IllegalArgumentException.class;
    Rounder overflowing = E2M1.rounder(RoundMode.TIES_TO_EVEN, false);
    Rounder stochastic = E2M1.rounder(RoundMode.STOCHASTIC, true);
    assertThrows(ArithmeticException.class, () -> Codes.encode(overflowing, IN, bytes));
    assertThrows(IllegalStateException.class, () -> Codes.encode(stochastic, IN, bytes));
    assertThrows(illegal, () -> Codes.encode(saturating(BINARY16), IN, bytes));
    assertThrows(illegal, () -> Codes.encode(saturating(E4M3), new double[] {1}, bytes));
    assertThrows(illegal, () -> Codes.decode(E2M1, new byte[] {1, 16}, out));
    assertThrows(illegal, () -> Codes.decode(E2M1, new byte[] {1}, out));
    assertArrayEquals(new byte[2], bytes);
    assertArrayEquals(new double[2], out);
  }
}
