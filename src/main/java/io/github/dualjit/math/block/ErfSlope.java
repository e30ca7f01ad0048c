package io.github.dualjit.math.block;

import io.github.dualjit.math.ErrorFunction;
import io.github.dualjit.math.Exact;

/**
 * The slope of {@code erf}, in the forms that {@link Blocks} describes. The exponential would
 * magnify the rounding of the square, so that is made up for.
 */
public final class ErfSlope {
  private ErfSlope() {}

  public static double scalar(double x) {
    return corrected(x, Exp.scalar(-(x * x)));
  }

  public static double single(double x) {
    return (float) scalar((float) x);
  }

  public static void block(double[] x, double[] result, double[][] work, int count) {
    // The exponential uses the first work array alone.
    double[] exponents = work[1];
    for (int i = 0; i < count; i++) {
      exponents[i] = -(x[i] * x[i]);
    }
    Exp.block(exponents, result, work, count);
    for (int i = 0; i < count; i++) {
      result[i] = corrected(x[i], result[i]);
    }
  }

  public static void block(float[] x, float[] result, float[][] work, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = (float) scalar(x[i]);
    }
  }

  private static double corrected(double x, double rough) {
    return rough == 0
        ? 0
        : ErrorFunction.ERF_PEAK * (rough - rough * Exact.productError(x, x, x * x));
  }
}
