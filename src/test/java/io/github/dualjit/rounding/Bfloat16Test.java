package io.github.dualjit.rounding;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Bfloat16Test {
  @ParameterizedTest
  @CsvSource({
    "0x3F808000, 0x3F80", "0x3F808001, 0x3F81", "0x3FCFFFFF, 0x3FD0", "0x7F7FFFFF, 0x7F80",
    "0x7F800001, 0x7FC0", "0xFF800001, 0xFFC0", "0x7FFFFFFF, 0x7FC0", "0xFFFFFFFF, 0xFFC0"
  })
  void knownFloats(long bits, int code) {
    assertEquals((short) code, Bfloat16.fromFloat(Float.intBitsToFloat((int) bits)));
  }

  @Test
  void agreesWithTheFormatAroundEveryCode() {
    for (int code = 0; code < 1 << 16; code++) {
      assertEquals(FloatFormat.BFLOAT16.decode(code), Bfloat16.toFloat((short) code));
      for (int low : new int[] {0, 1, 0x7FFF, 0x8000, 0x8001, 0xFFFF}) {
        float x = Float.intBitsToFloat((code << 16) | low);
        assertEquals((short) FloatFormat.BFLOAT16.encode(x), Bfloat16.fromFloat(x));
      }
    }
  }

  @Test
  void widenedNaNIsQuietAndKeepsItsSign() {
    assertEquals(0xFFC00000, Float.floatToRawIntBits(Bfloat16.toFloat((short) 0xFF81)));
  }

  @Test
  void arrays() {
    short[] codes = new short[2];
    float[] back = new float[2];
    Bfloat16.fromFloat(new float[] {1.1f, -0f}, codes);
    Bfloat16.toFloat(codes, back);
    assertArrayEquals(new short[] {0x3F8D, (short) 0x8000}, codes);
    assertArrayEquals(new float[] {1.1015625f, -0f}, back);
    assertThrows(IllegalArgumentException.class, () -> Bfloat16.fromFloat(new float[1], codes));
    assertThrows(IllegalArgumentException.class, () -> Bfloat16.toFloat(codes, new float[3]));
  }
}
