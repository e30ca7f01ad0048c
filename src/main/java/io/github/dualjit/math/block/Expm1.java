package io.github.dualjit.math.block;

import static io.github.dualjit.math.block.Blocks.LN2_HIGH;
import static io.github.dualjit.math.block.Blocks.LN2_LOW;
import static io.github.dualjit.math.block.Blocks.ROUNDER;
import static io.github.dualjit.math.block.Blocks.mulAdd;
import static io.github.dualjit.math.block.Blocks.whole;

/**
 * {@code expm1}, in the forms that {@link Blocks} describes.
 *
 * <p>With {@code x = k*ln(2) + r} and {@code |r| <= ln(2)/2}, it is {@code 2^k*expm1(r) + (2^k -
 * 1)}. The Taylor series up to {@code r^13} is off by 2^-56. A float is widened.
 */
public final class Expm1 {
  private static final int MOST_DOUBLINGS = 1000;

  private Expm1() {}

  public static double scalar(double x) {
    double rounded = rounded(x);
    return scaled(x, rounded, growth(x, rounded));
  }

  public static double single(double x) {
    return (float) scalar((float) x);
  }

  public static void block(double[] x, double[] result, double[][] work, int count) {
    reduce(x, work[0], result, count);
    double[] rounded = work[0];
    for (int i = 0; i < count; i++) {
      result[i] = scaled(x[i], rounded[i], result[i]);
    }
  }

  public static void block(float[] x, float[] result, float[][] work, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = (float) scalar(x[i]);
    }
  }

  private static void reduce(double[] x, double[] exponents, double[] result, int count) {
    for (int i = 0; i < count; i++) {
      double rounded = rounded(x[i]);
      result[i] = growth(x[i], rounded);
      exponents[i] = rounded;
    }
  }

  private static double rounded(double x) {
    return mulAdd(x, 0x1.71547652b82fep0, ROUNDER);
  }

  private static double growth(double x, double rounded) {
    double k = rounded - ROUNDER;
    double r = mulAdd(k, -LN2_LOW, mulAdd(k, -LN2_HIGH, x));
    double series = mulAdd(r, 1.0 / 6227020800L, 1.0 / 479001600);
    series = mulAdd(r, mulAdd(r, series, 1.0 / 39916800), 1.0 / 3628800);
    series = mulAdd(r, mulAdd(r, series, 1.0 / 362880), 1.0 / 40320);
    series = mulAdd(r, mulAdd(r, series, 1.0 / 5040), 1.0 / 720);
    series = mulAdd(r, mulAdd(r, series, 1.0 / 120), 1.0 / 24);
    series = mulAdd(r, mulAdd(r, series, 1.0 / 6), 0.5);
    return mulAdd(r * r, series, r);
  }

  private static double scaled(double x, double rounded, double growth) {
    long k = whole(rounded);
    if (k < -MOST_DOUBLINGS || k > MOST_DOUBLINGS) {
      return Math.expm1(x);
    }
    double power = Double.longBitsToDouble((k + 1023) << 52);
    // Only -0.0 would otherwise lose its sign.
    return x == 0 ? x : mulAdd(power, growth, power - 1);
  }
}
