package io.github.dualjit.math.block;

/**
 * {@code cos}, in the forms that {@link Blocks} describes. Arguments too large for {@link
 * FloatQuadrants} go to {@link Quadrants}, and those too large for that to {@link Math#cos}.
 */
public final class Cos {
  private static final int SHIFT = 1;

  private Cos() {}

  public static double scalar(double x) {
    return Math.abs(x) < Quadrants.LIMIT ? Quadrants.sine(x, SHIFT) : Math.cos(x);
  }

  public static double single(double x) {
    return Math.abs(x) < FloatQuadrants.LIMIT
        ? FloatQuadrants.sine((float) x, SHIFT)
        : (float) scalar(x);
  }

  public static void block(double[] x, double[] result, double[][] work, int count) {
    Quadrants.sine(x, SHIFT, result, work, count);
    if (!Quadrants.covers(x, count)) {
      for (int i = 0; i < count; i++) {
        if (!(Math.abs(x[i]) < Quadrants.LIMIT)) {
          result[i] = Math.cos(x[i]);
        }
      }
    }
  }

  public static void block(float[] x, float[] result, float[][] work, int count) {
    FloatQuadrants.sine(x, SHIFT, result, work, count);
    if (!FloatQuadrants.covers(x, count)) {
      for (int i = 0; i < count; i++) {
        if (!(Math.abs(x[i]) < FloatQuadrants.LIMIT)) {
          result[i] = (float) scalar(x[i]);
        }
      }
    }
  }
}
