package io.github.dualjit.math.block;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Holds blocks to the one-number forms and to {@link StrictMath}, in this JVM or one of its own.
 */
final class Sweep {
  private final Subject subject;
  private final double slack;
  private final double[][] work = new double[Blocks.WORK_ARRAYS][512];
  private final float[][] floatWork = new float[Blocks.WORK_ARRAYS][512];

  /** The slack multiplies the subject's bounds. */
  Sweep(Subject subject, double slack) {
    this.subject = subject;
    this.slack = slack;
  }

  /** Sweeps every function with the bounds that hold without fused multiplication. */
  public static void main(String[] arguments) {
    for (Subject subject : Subject.values()) {
      Sweep sweep = new Sweep(subject, 1.5);
      sweep.random(60);
      sweep.edges();
    }
  }

  void random(int blocks) {
    SplittableRandom random = new SplittableRandom(17);
    double[] x = new double[512];
    double[] y = new double[512];
    for (int block = 0; block < blocks; block++) {
      subject.sample(random, false, x, y);
      check(x, y);
      subject.sample(random, true, x, y);
      check(Subject.narrowed(x), Subject.narrowed(y));
    }
  }

  void edges() {
    double[] x = Subject.edges();
    for (double exponent : subject == Subject.POW ? x : new double[1]) {
      double[] y = new double[x.length];
      Arrays.fill(y, exponent);
      check(x, y);
      check(Subject.narrowed(x), Subject.narrowed(y));
    }
  }

  void check(double[] x, double[] y) {
    double[] result = new double[x.length];
    subject.block(x, y, result, work, x.length);
    for (int i = 0; i < x.length; i++) {
      double expected = subject.strict(x[i], y[i]);
      // Two doubles are a whole number of ulps apart, and StrictMath has an error of its own.
      double bound =
          Math.ceil(subject.ulps * slack) * Math.max(Math.ulp(expected), Math.ulp(result[i]));
      same(x[i], y[i], subject.scalar(x[i], y[i]), result[i]);
      near(x[i], y[i], expected, expected, result[i], bound);
    }
  }

  void check(float[] x, float[] y) {
    float[] result = new float[x.length];
    subject.block(x, y, result, floatWork, x.length);
    for (int i = 0; i < x.length; i++) {
      double expected = subject.strict(x[i], y[i]);
      double bound = subject.floatUlps * slack * Math.ulp((float) expected);
      same(x[i], y[i], subject.single(x[i], y[i]), result[i]);
      near(x[i], y[i], expected, (float) expected, result[i], bound);
    }
  }

  private void near(double x, double y, double exact, double rounded, double actual, double bound) {
    if (Double.isNaN(rounded)) {
      same(x, y, Double.NaN, actual);
      if ((Double.doubleToRawLongBits(actual) & Long.MAX_VALUE) != 0x7ff8_0000_0000_0000L) {
        throw new AssertionError(subject + " at " + x + ", " + y + " gave a NaN with a payload");
      }
    } else if (rounded == 0 || Double.isInfinite(rounded) || Double.isInfinite(actual)) {
      same(x, y, rounded, actual);
    } else if (!(Math.abs(actual - exact) <= bound)) {
      throw mismatch(x, y, exact, actual);
    }
  }

  private void same(double x, double y, double expected, double actual) {
    if (Double.compare(expected, actual) != 0) {
      throw mismatch(x, y, expected, actual);
    }
  }

  private AssertionError mismatch(double x, double y, double expected, double actual) {
    return new AssertionError(
        subject + " at " + x + ", " + y + ": expected " + expected + " but was " + actual);
  }
}
