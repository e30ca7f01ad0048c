package io.github.dualjit.math.block;

/** {@code log}, in the forms that {@link Blocks} describes. */
public final class Log {
  private Log() {}

  public static double scalar(double x) {
    return Math.log(x);
  }

  public static double single(double x) {
    return (float) scalar(x);
  }

  public static void block(double[] x, double[] result, double[][] work, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = scalar(x[i]);
    }
  }

  public static void block(float[] x, float[] result, float[][] work, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = (float) single(x[i]);
    }
  }
}
