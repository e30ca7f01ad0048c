package io.github.dualjit.math.block;

/**
 * {@code log1p}, in the forms that {@link Blocks} describes: the logarithm of {@code 1 + x}, plus
 * what the rounding of that sum lost, over the sum.
 */
public final class Log1p {
  private Log1p() {}

  public static double scalar(double x) {
    return isOrdinary(x) ? Log.scalar(1 + x) + correction(x) : extreme(x);
  }

  public static double single(double x) {
    return narrow((float) x);
  }

  public static void block(double[] x, double[] result, double[][] work, int count) {
    double[] sums = work[1];
    for (int i = 0; i < count; i++) {
      sums[i] = 1 + x[i];
    }
    boolean areOrdinary = Log.ordinaryBlock(sums, result, work[0], count);
    correct(x, result, count);
    for (int i = 0; !areOrdinary && i < count; i++) {
      if (!isOrdinary(x[i])) {
        result[i] = extreme(x[i]);
      }
    }
  }

  public static void block(float[] x, float[] result, float[][] work, int count) {
    // The logarithm uses the first work array alone.
    float[] sums = work[1];
    for (int i = 0; i < count; i++) {
      sums[i] = 1 + x[i];
    }
    Log.block(sums, result, work, count);
    correct(x, result, count);
    for (int i = 0; i < count; i++) {
      if (!isOrdinary(x[i])) {
        result[i] = (float) extreme(x[i]);
      }
    }
  }

  private static void correct(double[] x, double[] result, int count) {
    for (int i = 0; i < count; i++) {
      // A sum that keeps the sign of a zero argument.
      result[i] = -(-result[i] - correction(x[i]));
    }
  }

  private static void correct(float[] x, float[] result, int count) {
    for (int i = 0; i < count; i++) {
      result[i] += correction(x[i]);
    }
  }

  private static float narrow(float x) {
    return isOrdinary(x) ? (float) Log.single(1 + x) + correction(x) : (float) extreme(x);
  }

  private static double correction(double x) {
    double sum = 1 + x;
    return (x - (sum - 1)) / sum;
  }

  private static float correction(float x) {
    float sum = 1 + x;
    return (x - (sum - 1)) / sum;
  }

  private static boolean isOrdinary(double x) {
    return x > -1 && x < Double.POSITIVE_INFINITY && x != 0;
  }

  private static double extreme(double x) {
    return x == -1 ? Double.NEGATIVE_INFINITY : x < -1 ? Double.NaN : x;
  }
}
