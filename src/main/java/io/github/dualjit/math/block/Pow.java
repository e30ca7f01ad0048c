package io.github.dualjit.math.block;

/** {@code pow}, in the forms that {@link Blocks} describes. */
public final class Pow {
  private Pow() {}

  public static double scalar(double x, double y) {
    return Math.pow(x, y);
  }

  public static double single(double x, double y) {
    return (float) scalar(x, y);
  }

  public static void block(double[] x, double[] y, double[] result, double[][] work, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = scalar(x[i], y[i]);
    }
  }

  public static void block(float[] x, float[] y, float[] result, float[][] work, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = (float) single(x[i], y[i]);
    }
  }
}
