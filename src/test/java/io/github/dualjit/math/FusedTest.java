package io.github.dualjit.math;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class FusedTest {
  private static final int CASES = Fused.IN_HARDWARE ? 300_000 : 10_000;

  private final SplittableRandom random = new SplittableRandom(17);

  @Test
  void hardwareIsWhatTheJvmReports() {
    HotSpotDiagnosticMXBean jvm =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    assertEquals(Boolean.parseBoolean(jvm.getVMOption("UseFMA").getValue()), Fused.IN_HARDWARE);
  }

  @Test
  void softwareMatchesAtSpecialValues() {
    double[] sizes = {
      0,
      Double.MIN_VALUE,
      Double.MIN_NORMAL,
      Float.MIN_VALUE,
      0.5,
      1,
      1.5,
      2,
      Float.MAX_VALUE,
      Double.MAX_VALUE,
      Double.POSITIVE_INFINITY,
      Double.NaN
    };
    for (double a : sizes) {
      for (double b : sizes) {
        for (double c : sizes) {
          check(a, b, c);
          check(a, b, -c);
          check(-a, b, c);
          check(a, -b, -c);
        }
      }
    }
  }

  @Test
  void softwareMatchesThroughTiesCancellationAndUnderflow() {
    for (int i = 0; i < CASES; i++) {
      int range = i % 2 == 0 ? 560 : 80;
      double a = draw(random.nextInt(-2 * range, 2 * range));
      double b = draw(random.nextInt(-range, range));
      check(a, b, -a * b);
      check(a, b, draw(Math.getExponent(a * b) + random.nextInt(-130, 130)));
      check(a, b, draw(random.nextInt(-1080, -1000)));
    }
  }

  @Test
  void singlePrecisionRoundsOnce() {
    // The product is just under half an ulp of the odd addend, and a double sum would be a tie.
    double a = 1 + 0x1p-23;
    double b = 0x1p-24 * (1 - 0x1p-23);
    assertEquals(a, Fused.singleInSoftware(a, b, a));
    assertEquals(a, Fused.fmaSingle(a, b, a));
  }

  @Test
  void productErrorIsExact() {
    BigDecimal exact = new BigDecimal(Math.PI).multiply(new BigDecimal(Math.E));
    double product = Math.PI * Math.E;
    assertEquals(
        exact.subtract(new BigDecimal(product)).doubleValue(),
        Exact.productError(Math.PI, Math.E, product));
  }

  /** Short significands make ties common. */
  private double draw(int exponent) {
    long significand = (random.nextLong() >> random.nextInt(11, 63)) | 1;
    double unit = Math.scalb((double) significand, -Math.getExponent((double) significand));
    return Math.scalb(unit, exponent);
  }

  private static void check(double a, double b, double c) {
    assertEquals(Math.fma(a, b, c), Fused.inSoftware(a, b, c), () -> a + ", " + b + ", " + c);
    float x = (float) a;
    float y = (float) b;
    float z = (float) c;
    assertEquals(Math.fma(x, y, z), Fused.singleInSoftware(x, y, z), () -> x + ", " + y + ", " + z);
  }
}
