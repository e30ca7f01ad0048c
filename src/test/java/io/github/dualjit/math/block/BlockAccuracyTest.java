package io.github.dualjit.math.block;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.dualjit.math.Fused;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BlockAccuracyTest {
  private static final double SLACK = Fused.IN_HARDWARE ? 1 : 1.5;

  /** From the continued fraction of pi/2: the doubles below 2^26 that are nearest its multiples. */
  private static final double[] NEAREST_ZEROS = {
    0x1.921fb54442d18p0,
    0x1.6c6cbc45dc8dep5,
    0x1.67e57cdd4dc54p15,
    0x1.39c6fd67805a7p18,
    0x1.9eb7148f354d6p20,
    0x1.b951f1572eba5p23
  };

  @ParameterizedTest
  @EnumSource
  void denseSweepAgreesWithStrictMath(Subject subject) {
    new Sweep(subject, SLACK).random(800);
  }

  @ParameterizedTest
  @EnumSource
  void specialCasesAreThoseOfMath(Subject subject) {
    new Sweep(subject, SLACK).edges();
  }

  @Test
  void boundsHoldWithoutFusedMultiplication() throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(java, "-XX:-UseFMA", "-cp", classPath, Sweep.class.getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), output);
  }

  @ParameterizedTest
  @EnumSource(names = {"SIN", "COS"})
  void errorIsRelativeNextToZeros(Subject subject) {
    Sweep sweep = new Sweep(subject, SLACK);
    double[] x = new double[64];
    for (double zero : NEAREST_ZEROS) {
      Arrays.setAll(x, i -> zero * (i - 32));
      sweep.check(x, x);
    }
    for (int first = 0; first < 6000; first += x.length) {
      int from = first;
      Arrays.setAll(x, i -> (from + i) * (Math.PI / 2));
      sweep.check(x, x);
      sweep.check(Subject.narrowed(x), Subject.narrowed(x));
    }
  }

  @Test
  void landmarksAreExact() {
    for (double zero : new double[] {0.0, -0.0}) {
      assertEquals(1, Exp.scalar(zero));
      assertEquals(1, Exp.single(zero));
      assertEquals(1, Cos.scalar(zero));
      assertEquals(1, Cos.single(zero));
    }
    assertEquals(Math.E, Exp.scalar(1));
    assertEquals(1, Log.scalar(Math.E));
    assertEquals(1, Sin.scalar(Math.PI / 2));
    assertEquals(-1, Cos.scalar(Math.PI));
    assertEquals(-1, Tanh.scalar(Double.NEGATIVE_INFINITY));
    assertEquals(1, Tanh.single(Double.POSITIVE_INFINITY));
    for (double x : Subject.edges()) {
      assertEquals(1, Pow.scalar(x, 0));
      assertEquals(x, Pow.scalar(x, 1));
      assertEquals(1, Pow.single((float) x, 0));
      assertEquals((float) x, Pow.single((float) x, 1));
    }
  }

  @Test
  void hugeExponentOfABaseNearOneIsAccurate() {
    // From mpmath. Without fused multiplication this is up to Math.pow.
    assumeTrue(Fused.IN_HARDWARE);
    double expected = 1.0420711373200702e-265;
    assertEquals(expected, Pow.scalar(0.9999998829497011, 5.212663354718217e9), Math.ulp(expected));
  }

  @Test
  void tanhNeverPassesOne() {
    for (double x = 5; x < 21; x += 0x1p-12) {
      assertEquals(1, Math.max(1, Tanh.scalar(x)));
      assertEquals(1, Math.max(1, Tanh.single(x)));
    }
  }

  @Test
  void powersThatFitAreExact() {
    for (int base = -3000; base <= 3000; base++) {
      for (int n = 1; n <= 34; n++) {
        BigDecimal power = BigDecimal.valueOf(base).pow(n);
        if (power.abs().toBigInteger().bitLength() > 53) {
          break;
        }
        double expected = power.doubleValue();
        assertEquals(expected, Pow.scalar(base, n));
        assertEquals(Math.scalb(expected, -25 * n), Pow.scalar(base * 0x1p-25, n));
        if (expected == (float) expected) {
          assertEquals(expected, Pow.single(base, n));
        }
      }
      assertEquals(Math.abs(base), Pow.scalar(base * base, 0.5));
    }
    for (int n = -1074; n <= 1023; n++) {
      assertEquals(Math.scalb(1.0, n), Pow.scalar(2, n));
    }
    for (int n = -149; n <= 127; n++) {
      assertEquals(Math.scalb(1f, n), Pow.single(2, n));
    }
  }
}
