package io.github.dualjit.op;

import static io.github.dualjit.rounding.FloatFormat.E4M3;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.rounding.ExactRounding;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.rounding.Rounder;
import io.github.dualjit.rounding.RoundingRow;
import io.github.dualjit.rounding.Samples;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class QuantizationTest {
  private static final Rounder NEAREST = E4M3.rounder(RoundMode.TIES_TO_EVEN, true);
  private static final Rounder STOCHASTIC = E4M3.rounder(RoundMode.STOCHASTIC, true);

  private static Op quantize(Rounder rounder, int bitCount) {
    return rounder.mode().isStochastic()
        ? Quantization.stochastic(rounder, bitCount)
        : Quantization.of(rounder);
  }

  private static double[] arguments(Op op, double x, long randomBits) {
    return Arrays.copyOf(new double[] {x, (double) randomBits}, op.arity());
  }

  private static List<FloatFormat> formats() {
    List<FloatFormat> formats = new ArrayList<>(FloatFormat.namedFormats());
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 40; i++) {
      formats.add(Samples.format(random));
    }
    return formats;
  }

  @Test
  void everyReferenceRowWithNaNForAnError() {
    for (RoundingRow row : RoundingRow.all()) {
      Op op = quantize(row.rounder(), row.bitCount());
      double[] arguments = arguments(op, row.input(), row.randomBits());
      assertEquals(row.expected(), op.evaluate(arguments), row::toString);
    }
  }

  @Test
  void derivativeIsCutExactlyWhereAnOverflowIsClamped() {
    SplittableRandom random = new SplittableRandom(2);
    for (FloatFormat format : formats()) {
      double[] inputs = Samples.inputs(format, random, 1);
      for (Rounder rounder : Samples.rounders(format)) {
        Op op = quantize(rounder, 3);
        Rule taken = op.taken(0);
        for (double x : inputs) {
          long bits = random.nextLong(8);
          double[] arguments = arguments(op, x, bits);
          boolean cut =
              taken != null && RuleCalculus.evaluate(taken, arguments, op.evaluate(arguments)) == 0;
          assertEquals(
              ExactRounding.of(rounder, x, bits, 3).clamped(), cut, () -> rounder + " of " + x);
        }
      }
    }
  }

  @Test
  void derivativePassesStraightThrough() {
    Op op = Quantization.stochastic(STOCHASTIC, 4);
    assertSame(Rule.ONE, op.slope(0));
    assertNull(op.slope(1));
    assertNull(op.curvature(0, 0));
    assertNull(op.curvature(1, 0));
    assertTrue(op.needsDomainCheck());
    assertSame(Rule.ONE, Quantization.of(NEAREST).slope(0));
    assertNull(Quantization.of(NEAREST).curvature(0, 0));
  }

  @Test
  void badRandomBitsGiveNaN() {
    Op op = Quantization.stochastic(STOCHASTIC, 4);
    for (double bits : new double[] {-1, 16, 0.5, 1e300, Double.NaN, Double.NEGATIVE_INFINITY}) {
      assertEquals(Double.NaN, op.evaluate(8.5, bits));
    }
    assertEquals(8, op.evaluate(8.5, -0.0));
    assertEquals(9, op.evaluate(8.5, 15));
  }

  @Test
  void modeAndBitCountMustAgree() {
    assertThrows(IllegalArgumentException.class, () -> Quantization.of(STOCHASTIC));
    assertThrows(IllegalArgumentException.class, () -> Quantization.stochastic(NEAREST, 0));
    assertThrows(IllegalArgumentException.class, () -> Quantization.stochastic(STOCHASTIC, 33));
    assertThrows(IllegalArgumentException.class, () -> new Quantization(NEAREST, 4));
  }

  @Test
  void operationsAreEqualByRounderAndBitCount() {
    assertEquals(Quantization.of(NEAREST), Quantization.of(E4M3.rounder(NEAREST.mode(), true)));
    assertNotEquals(Quantization.of(NEAREST), Quantization.of(E4M3.rounder(NEAREST.mode(), false)));
    assertNotEquals(quantize(STOCHASTIC, 4), quantize(STOCHASTIC, 5));
  }

  @Test
  void storedRounderComesBack() throws IOException {
    for (FloatFormat format : formats()) {
      for (Rounder rounder : Samples.rounders(format)) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Quantization.write(new DataOutputStream(bytes), rounder);
        assertEquals(rounder, read(bytes.toByteArray()));
      }
    }
  }

  @Test
  void malformedRounderIsRefused() throws IOException {
    byte[] whole = stored("e4m3", "TIES_TO_EVEN", 1);
    assertEquals(NEAREST, read(whole));
    assertThrows(IOException.class, () -> read(Arrays.copyOf(whole, whole.length - 1)));
    assertThrows(IOException.class, () -> read(stored("e4m4", "TIES_TO_EVEN", 1)));
    assertThrows(IOException.class, () -> read(stored("k8p9b7n1_zsu", "TIES_TO_EVEN", 1)));
    assertThrows(IOException.class, () -> read(stored("e4m3", "UP", 1)));
    assertThrows(IOException.class, () -> read(stored("e4m3", "TIES_TO_EVEN", 2)));
  }

  private static byte[] stored(String format, String mode, int saturates) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeUTF(format);
    out.writeUTF(mode);
    out.writeByte(saturates);
    return bytes.toByteArray();
  }

  private static Rounder read(byte[] bytes) throws IOException {
    return Quantization.read(new DataInputStream(new ByteArrayInputStream(bytes)));
  }
}
