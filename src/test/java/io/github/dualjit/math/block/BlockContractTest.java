package io.github.dualjit.math.block;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BlockContractTest {
  private static final int[] COUNTS = {0, 1, 3, 16, 19, 20, 21, 30, 39, 40, 41, 100, 255, 511, 512};
  private static final float UNTOUCHED = 12345;

  private final SplittableRandom random = new SplittableRandom(5);

  @ParameterizedTest
  @EnumSource
  void blockEqualsScalarWithOneSpecialValueAnywhere(Subject subject) {
    for (int count : COUNTS) {
      for (double edge : Subject.edges()) {
        double[] x = random.doubles(count + 1, 0.1, 3).toArray();
        double[] y = random.doubles(count + 1, -3, 3).toArray();
        int place = random.nextInt(Math.max(count, 1));
        x[place] = edge;
        y[place] = random.nextInt(-6, 7) / 2.0;
        y[random.nextInt(count + 1)] = edge;
        check(subject, x, y, count);
        check(subject, x, x, count);
        check(subject, Subject.narrowed(x), Subject.narrowed(y), count);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void repeatedCallsAllocateNothingAndKeepTheirBits(Subject subject) {
    double[] x = random.doubles(512, 0, 30).toArray();
    float[] narrow = Subject.narrowed(x);
    double[][] work = new double[Blocks.WORK_ARRAYS][512];
    float[][] floatWork = new float[Blocks.WORK_ARRAYS][512];
    double[] first = new double[512];
    float[] floatFirst = new float[512];
    subject.block(x, x, first, work, 512);
    subject.block(narrow, narrow, floatFirst, floatWork, 512);
    double[] result = new double[512];
    float[] floatResult = new float[512];
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    int calls = 10_000;

    long before = threads.getCurrentThreadAllocatedBytes();
    for (int call = 0; call < calls; call++) {
      subject.block(x, x, result, work, 512);
      subject.block(narrow, narrow, floatResult, floatWork, 512);
    }
    long allocated = threads.getCurrentThreadAllocatedBytes() - before;

    assertArrayEquals(first, result);
    assertArrayEquals(floatFirst, floatResult);
    assertTrue(allocated < calls, allocated + " bytes were allocated");
  }

  private static void check(Subject subject, double[] x, double[] y, int count) {
    double[] xBefore = x.clone();
    double[] yBefore = y.clone();
    double[] expected = new double[count + 1];
    Arrays.setAll(expected, i -> i < count ? subject.scalar(x[i], y[i]) : UNTOUCHED);
    double[] result = new double[count + 1];
    Arrays.fill(result, UNTOUCHED);
    double[][] work = new double[Blocks.WORK_ARRAYS][count];
    for (double[] array : work) {
      Arrays.fill(array, Double.NaN);
    }
    subject.block(x, y, result, work, count);
    assertArrayEquals(expected, result);
    assertArrayEquals(xBefore, x);
    assertArrayEquals(yBefore, y);
  }

  private static void check(Subject subject, float[] x, float[] y, int count) {
    float[] xBefore = x.clone();
    float[] yBefore = y.clone();
    float[] expected = new float[count + 1];
    for (int i = 0; i <= count; i++) {
      expected[i] = i < count ? (float) subject.single(x[i], y[i]) : UNTOUCHED;
    }
    float[] result = new float[count + 1];
    Arrays.fill(result, UNTOUCHED);
    float[][] work = new float[Blocks.WORK_ARRAYS][count];
    for (float[] array : work) {
      Arrays.fill(array, Float.NaN);
    }
    subject.block(x, y, result, work, count);
    assertArrayEquals(expected, result);
    assertArrayEquals(xBefore, x);
    assertArrayEquals(yBefore, y);
  }
}
