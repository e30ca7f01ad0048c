package io.github.dualjit.rounding;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RounderPropertiesTest {
  @Property(seed = "6", tries = 200)
  void customFormatsRoundAsDefined(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    FloatFormat format = Samples.format(random);
    assertEquals(format, FloatFormat.named(format.name()));
    checkAgainstDefinition(format, random);
  }

  @Test
  void namedAndWidestFormatsRoundAsDefined() {
    SplittableRandom random = new SplittableRandom(1);
    for (FloatFormat format : FloatFormat.namedFormats()) {
      checkAgainstDefinition(format, random);
    }
    checkAgainstDefinition(FloatFormat.ieee(11, 52), random);
    checkAgainstDefinition(FloatFormat.ieee(11, 1), random);
  }

  private static void checkAgainstDefinition(FloatFormat format, SplittableRandom random) {
    double[] inputs = Samples.inputs(format, random, 2);
    for (Rounder rounder : Samples.rounders(format)) {
      for (double x : inputs) {
        int count = random.nextInt(1, random.nextBoolean() ? 4 : 33);
        long bits = random.nextInt(4) == 0 ? (1L << count) - 1 : random.nextLong(1L << count);
        Supplier<String> where = () -> rounder + " of " + x + " with " + bits + " of " + count;
        double expected = ExactRounding.of(rounder, x, bits, count).value();
        if (Double.isNaN(expected) && !format.hasNaN()) {
          assertThrows(ArithmeticException.class, () -> rounder.round(x, bits, count), where);
        } else {
          assertEquals(expected, rounder.round(x, bits, count), where);
          assertEquals(expected, format.decode(format.encode(expected)), where);
        }
      }
    }
  }

  @Property(seed = "7", tries = 500)
  void arraysRoundToNearestAsScalarsDo(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    checkArrays(Samples.format(random), random, 20);
  }

  @Test
  void longArraysOfNamedFormatsRoundAsScalarsDo() {
    for (FloatFormat format : FloatFormat.namedFormats()) {
      checkArrays(format, new SplittableRandom(2), 500);
    }
  }

  private static void checkArrays(FloatFormat format, SplittableRandom random, int draws) {
    double[] inputs = Samples.inputs(format, random, draws);
    for (boolean saturate : new boolean[] {false, true}) {
      Rounder rounder = format.rounder(RoundMode.TIES_TO_EVEN, saturate);
      double[] in = DoubleStream.of(inputs).filter(x -> isHeld(rounder, x)).toArray();
      double[] out = new double[in.length];
      rounder.round(in, out);
      assertArrayEquals(DoubleStream.of(in).map(rounder::round).toArray(), out, rounder::toString);
    }
  }

  private static boolean isHeld(Rounder rounder, double x) {
    return rounder.format().hasNaN() || !Double.isNaN(ExactRounding.of(rounder, x, 0, 1).value());
  }

  @Test
  void roundingIsIdempotentAndMonotone() {
    SplittableRandom random = new SplittableRandom(3);
    for (FloatFormat format : FloatFormat.namedFormats()) {
      double[] ascending = Samples.inputs(format, random, 20);
      for (Rounder rounder : Samples.rounders(format)) {
        long bits = random.nextLong(256);
        double previous = Double.NEGATIVE_INFINITY;
        for (double x : ascending) {
          double rounded = isHeld(rounder, x, bits) ? rounder.round(x, bits, 8) : Double.NaN;
          if (!Double.isNaN(rounded)) {
            assertTrue(rounded >= previous, () -> rounder + " falls at " + x);
            assertEquals(rounded, rounder.round(rounded, random.nextLong(256), 8));
            previous = rounded;
          }
        }
      }
    }
  }

  private static boolean isHeld(Rounder rounder, double x, long bits) {
    return rounder.format().hasNaN()
        || !Double.isNaN(ExactRounding.of(rounder, x, bits, 8).value());
  }

  @Test
  void binary32AgreesWithTheCastToFloat() {
    Rounder rounder = FloatFormat.BINARY32.rounder(RoundMode.TIES_TO_EVEN, false);
    for (double x : Samples.inputs(FloatFormat.BINARY32, new SplittableRandom(4), 1000)) {
      assertEquals((float) x, rounder.round(x));
      if (!Double.isNaN(x)) {
        assertEquals(Float.floatToIntBits((float) x), (int) FloatFormat.BINARY32.encode(x));
      }
    }
  }

  @Test
  void stochasticRoundingIsUnbiasedOverAllRandomBits() {
    for (FloatFormat format : FloatFormat.namedFormats()) {
      Rounder rounder = format.rounder(RoundMode.STOCHASTIC, false);
      long top = format.encode(format.max());
      for (long code : new long[] {0, top / 2, top - 1}) {
        double low = format.decode(code);
        double step = format.decode(code + 1) - low;
        for (int k = 0; k < 32; k++) {
          double x = low + step * k / 32;
          assertEquals(x, meanOverAllBits(rounder, x, 5), rounder::toString);
        }
      }
    }
  }

  @Test
  void onlyTheFastModesAreBiasedWhenTheBitsAreTooFew() {
    assertEquals(0, meanError(RoundMode.STOCHASTIC));
    assertEquals(0, meanError(RoundMode.STOCHASTIC_ODD));
    assertEquals(1.0 / 32, meanError(RoundMode.STOCHASTIC_FAST));
    assertEquals(-3.0 / 32, meanError(RoundMode.STOCHASTIC_FASTEST));
  }

  /** With two random bits, over the sixteenths from 8 to 9, where the step of e4m3 is 1. */
  private static double meanError(RoundMode mode) {
    double total = 0;
    for (int k = 0; k < 16; k++) {
      double x = 8 + k / 16.0;
      total += meanOverAllBits(FloatFormat.E4M3.rounder(mode, false), x, 2) - x;
    }
    return total / 16;
  }

  private static double meanOverAllBits(Rounder rounder, double x, int bitCount) {
    double[] values = new double[1 << bitCount];
    long[] bits = new long[values.length];
    Arrays.fill(values, x);
    Arrays.setAll(bits, i -> i);
    rounder.round(values, values, bits, bitCount);
    return DoubleStream.of(values).sum() / values.length;
  }
}
