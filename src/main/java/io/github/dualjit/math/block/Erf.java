package io.github.dualjit.math.block;

import static io.github.dualjit.math.block.Blocks.ROUNDER;
import static io.github.dualjit.math.block.Blocks.mulAdd;

import io.github.dualjit.math.ErrorFunction;

/**
 * {@code erf}, in the forms that {@link Blocks} describes.
 *
 * <p>With {@code x = a + d}, where {@code a} is a multiple of 1/128, it is the tabulated {@code
 * erf(a)} plus the Taylor series in {@code d} up to {@code d^6}, which is off by 2^-53. A float is
 * widened.
 */
public final class Erf {
  private static final int PER_UNIT = 128;
  private static final double TO_NODE = ROUNDER / PER_UNIT;

  /** From here on, the result rounds to 1. */
  private static final int LAST = 6;

  // By the low bits of a node's number, so that negative nodes count from the end.
  private static final double[] VALUES = new double[2048];
  private static final double[] SLOPES = new double[VALUES.length];

  static {
    for (int k = 0; k <= LAST * PER_UNIT; k++) {
      int opposite = -k & (VALUES.length - 1);
      VALUES[k] = ErrorFunction.erf((double) k / PER_UNIT);
      // Entry 0 ends up as -0.0, which keeps the sign of a zero.
      VALUES[opposite] = -VALUES[k];
      SLOPES[k] = ErrorFunction.erfSlope((double) k / PER_UNIT);
      SLOPES[opposite] = SLOPES[k];
    }
  }

  private Erf() {}

  public static double scalar(double x) {
    return joined(x, rise(x));
  }

  public static double single(double x) {
    return (float) scalar((float) x);
  }

  public static void block(double[] x, double[] result, double[][] work, int count) {
    rises(x, result, count);
    for (int i = 0; i < count; i++) {
      result[i] = joined(x[i], result[i]);
    }
  }

  public static void block(float[] x, float[] result, float[][] work, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = (float) scalar(x[i]);
    }
  }

  private static void rises(double[] x, double[] result, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = rise(x[i]);
    }
  }

  /** {@code (erf(x) - erf(a))/erf'(a)}. */
  private static double rise(double x) {
    double node = (x + TO_NODE) - TO_NODE;
    double d = x - node;
    double u = node * d;
    double outer = mulAdd(u, mulAdd(u, -2.0 / 45, 2.0 / 15), -1.0 / 3);
    outer = mulAdd(u, mulAdd(u, mulAdd(u, outer, 2.0 / 3), -1), 1);
    double inner = mulAdd(mulAdd(mulAdd(2.0 / 9, u, -0.4), u, 0.5), u, -1.0 / 3);
    double square = d * d;
    return d * mulAdd(square, mulAdd(square, mulAdd(u, -1.0 / 6, 0.1), inner), outer);
  }

  private static double joined(double x, double rise) {
    if (Math.abs(x) <= LAST) {
      int k = (int) Double.doubleToRawLongBits(x + TO_NODE) & (VALUES.length - 1);
      return mulAdd(SLOPES[k], rise, VALUES[k]);
    }
    return Math.signum(x);
  }
}
