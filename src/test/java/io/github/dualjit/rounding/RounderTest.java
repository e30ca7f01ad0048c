package io.github.dualjit.rounding;

import static io.github.dualjit.rounding.FloatFormat.BFLOAT16;
import static io.github.dualjit.rounding.FloatFormat.E2M1;
import static io.github.dualjit.rounding.FloatFormat.E4M3;
import static io.github.dualjit.rounding.RoundMode.STOCHASTIC;
import static io.github.dualjit.rounding.RoundMode.TIES_TO_EVEN;
import static io.github.dualjit.rounding.RoundMode.TOWARD_ZERO;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class RounderTest {
  private final Rounder stochastic = E4M3.rounder(STOCHASTIC, false);
  private final double[] out = {-7, -7};

  @Test
  void roundsOnceWhereGoingThroughFloatRoundsTwice() {
    Rounder rounder = BFLOAT16.rounder(TIES_TO_EVEN, false);
    double x = 1 + 0x1p-8 + 0x1p-40;
    assertEquals(1.0078125, rounder.round(x));
    assertEquals(1, rounder.round((float) x));
  }

  @Test
  void signallingNaNBecomesQuiet() {
    double[] values = {Double.longBitsToDouble(0xFFF0_0000_0000_0001L)};
    Rounder rounder = BFLOAT16.rounder(TIES_TO_EVEN, true);
    assertEquals(0xFFF8_0000_0000_0000L, Double.doubleToRawLongBits(rounder.round(values[0])));
    rounder.round(values, values);
    assertEquals(0xFFF, (Double.doubleToRawLongBits(values[0]) >>> 51) & 0xFFF);
  }

  @Test
  void generatorGivesEachNumberTheTopBitsOfOneInt() {
    double[] in = new SplittableRandom(1).doubles(200, -6, 6).toArray();
    for (FloatFormat format : List.of(E4M3, E2M1)) {
      for (int count : new int[] {1, 7, 32}) {
        Rounder rounder = format.rounder(STOCHASTIC, false);
        double[] values = in.clone();
        rounder.round(values, values, new SplittableRandom(2), count);
        SplittableRandom same = new SplittableRandom(2);
        for (int i = 0; i < in.length; i++) {
          long bits = Integer.toUnsignedLong(same.nextInt() >>> (32 - count));
          assertEquals(rounder.round(in[i], bits, count), values[i]);
        }
      }
    }
  }

  @Test
  void deterministicModeIgnoresRandomBits() {
    Rounder rounder = E4M3.rounder(TOWARD_ZERO, false);
    SplittableRandom random = new SplittableRandom(3);
    rounder.round(new double[] {8.9, -8.9}, out, random, 8);
    assertArrayEquals(new double[] {8, -8}, out);
    assertEquals(new SplittableRandom(3).nextInt(), random.nextInt());
    rounder.round(new double[] {9.9, -9.9}, out, new long[] {255, 255}, 8);
    assertArrayEquals(new double[] {9, -9}, out);
  }

  @Test
  void resultThatCannotBeHeldWritesNothing() {
    double[] in = {1, 100};
    Rounder nearest = E2M1.rounder(TIES_TO_EVEN, false);
    Rounder random = E2M1.rounder(STOCHASTIC, false);
    Class<ArithmeticException> type = ArithmeticException.class;
    String message = "e2m1 cannot hold 100.0: it has no infinity or NaN";
    refuses(type, message, () -> nearest.round(in, out));
    refuses(type, message, () -> random.round(in, out, new long[2], 4));
    refuses(type, message, () -> random.round(in, out, new SplittableRandom(1), 4));
    double[] withNaN = {1, Double.NaN};
    refuses(type, "it has no NaN", () -> E2M1.rounder(TIES_TO_EVEN, true).round(withNaN, out));
    Rounder unsigned = FloatFormat.named("k4p2b1n0_u").rounder(TIES_TO_EVEN, true);
    refuses(type, "it has no sign", () -> unsigned.round(new double[] {1, -1}, out));
  }

  @Test
  void stochasticModeNeedsRandomBits() {
    refuses(IllegalStateException.class, "needs random bits", () -> stochastic.round(1));
    refuses(IllegalStateException.class, "STOCHASTIC", () -> stochastic.round(new double[2], out));
  }

  @Test
  void randomBitsOutOfRangeAreRefused() {
    Class<IllegalArgumentException> type = IllegalArgumentException.class;
    double[] in = {1, 2};
    refuses(type, "0 to 15 for a bit count of 4, but got 16", () -> stochastic.round(1, 16, 4));
    refuses(type, "but got -1", () -> stochastic.round(1, -1, 32));
    refuses(type, "but got 16", () -> stochastic.round(in, out, new long[] {0, 16}, 4));
    refuses(type, "1 to 32, but got 0", () -> stochastic.round(1, 0, 0));
    refuses(type, "1 to 32, but got 33", () -> stochastic.round(in, out, new long[2], 33));
    refuses(type, "but got -1", () -> stochastic.round(in, out, new SplittableRandom(1), -1));
  }

  @Test
  void wrongLengthsAreRefused() {
    Class<IllegalArgumentException> type = IllegalArgumentException.class;
    Rounder nearest = E4M3.rounder(TIES_TO_EVEN, false);
    refuses(type, "length, 1, but got 2", () -> nearest.round(new double[1], out));
    refuses(type, "randomBits", () -> stochastic.round(new double[2], out, new long[1], 4));
    refuses(type, "out", () -> stochastic.round(new double[3], out, new SplittableRandom(1), 4));
  }

  @Test
  void equalByFormatModeAndSaturation() {
    assertEquals(stochastic, E4M3.rounder(STOCHASTIC, false));
    assertEquals(stochastic.hashCode(), E4M3.rounder(STOCHASTIC, false).hashCode());
    assertNotEquals(stochastic, E4M3.rounder(STOCHASTIC, true));
    assertNotEquals(stochastic, E4M3.rounder(TOWARD_ZERO, false));
    assertNotEquals(stochastic, E2M1.rounder(STOCHASTIC, false));
  }

  private void refuses(Class<? extends Exception> type, String words, Executable call) {
    String message = String.valueOf(assertThrows(type, call).getMessage());
    assertTrue(message.contains(words), message);
    assertArrayEquals(new double[] {-7, -7}, out);
  }
}
