package io.github.dualjit.math.block;

import static io.github.dualjit.math.block.Blocks.FLOAT_LN2_HIGH;
import static io.github.dualjit.math.block.Blocks.FLOAT_LN2_LOW;
import static io.github.dualjit.math.block.Blocks.FLOAT_ROUNDER;
import static io.github.dualjit.math.block.Blocks.LN2_HIGH;
import static io.github.dualjit.math.block.Blocks.LN2_LOW;
import static io.github.dualjit.math.block.Blocks.ROUNDER;
import static io.github.dualjit.math.block.Blocks.mulAdd;
import static io.github.dualjit.math.block.Blocks.plusRounder;

/**
 * The natural logarithm, in the forms that {@link Blocks} describes.
 *
 * <p>With {@code x = 2^k*m}, {@code sqrt(1/2) <= m < sqrt(2)} and {@code s = (m - 1)/(m + 1)}, the
 * result is {@code k*ln(2) + 2*atanh(s)}. The polynomial for {@code atanh} is off by 2^-59.5, or
 * 2^-30.2 for floats. Whatever is not a positive normal number goes to {@link Math#log}.
 */
public final class Log {
  private static final long SQRT_HALF_BITS = 0x3fe6_a09e_667f_3bcdL;
  private static final int FLOAT_SQRT_HALF_BITS = 0x3f35_04f3;

  private Log() {}

  public static double scalar(double x) {
    if (!isOrdinary(x)) {
      return Math.log(x);
    }
    long bits = Double.doubleToRawLongBits(x);
    long k = exponent(bits);
    return combine(significand(bits, k), plusRounder(k));
  }

  public static double single(double x) {
    return narrow((float) x);
  }

  public static void block(double[] x, double[] result, double[][] work, int count) {
    if (count < Blocks.SHORT) {
      for (int i = 0; i < count; i++) {
        result[i] = scalar(x[i]);
      }
      return;
    }
    if (!ordinaryBlock(x, result, work[0], count)) {
      mend(x, result, count);
    }
  }

  /**
   * Returns false if it has got a result wrong, because its argument is not a positive normal one.
   */
  static boolean ordinaryBlock(double[] x, double[] result, double[] exponents, int count) {
    long hard = 0;
    for (int i = 0; i < count; i++) {
      long bits = Double.doubleToRawLongBits(x[i]);
      long k = exponent(bits);
      result[i] = significand(bits, k);
      exponents[i] = plusRounder(k);
      // Negative unless the sign is clear and the exponent field is neither empty nor full.
      hard |= (bits - (1L << 52)) | (bits + (1L << 52));
    }
    combineAll(result, exponents, count);
    return hard >= 0;
  }

  public static void block(float[] x, float[] result, float[][] work, int count) {
    if (count < Blocks.FLOAT_SHORT) {
      for (int i = 0; i < count; i++) {
        result[i] = narrow(x[i]);
      }
      return;
    }
    float[] exponents = work[0];
    int hard = 0;
    for (int i = 0; i < count; i++) {
      int bits = Float.floatToRawIntBits(x[i]);
      int k = exponent(bits);
      result[i] = significand(bits, k);
      exponents[i] = plusRounder(k);
      hard |= (bits - (1 << 23)) | (bits + (1 << 23));
    }
    combineAll(result, exponents, count);
    if (hard < 0) {
      mend(x, result, count);
    }
  }

  private static float narrow(float x) {
    if (!isOrdinary(x)) {
      return (float) Math.log(x);
    }
    int bits = Float.floatToRawIntBits(x);
    int k = exponent(bits);
    return combine(significand(bits, k), plusRounder(k));
  }

  private static void combineAll(double[] result, double[] exponents, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = combine(result[i], exponents[i]);
    }
  }

  private static void combineAll(float[] result, float[] exponents, int count) {
    for (int i = 0; i < count; i++) {
      result[i] = combine(result[i], exponents[i]);
    }
  }

  private static void mend(double[] x, double[] result, int count) {
    for (int i = 0; i < count; i++) {
      if (!isOrdinary(x[i])) {
        result[i] = Math.log(x[i]);
      }
    }
  }

  private static void mend(float[] x, float[] result, int count) {
    for (int i = 0; i < count; i++) {
      if (!isOrdinary(x[i])) {
        result[i] = (float) Math.log(x[i]);
      }
    }
  }

  private static boolean isOrdinary(double x) {
    return x >= Double.MIN_NORMAL && x <= Double.MAX_VALUE;
  }

  private static boolean isOrdinary(float x) {
    return x >= Float.MIN_NORMAL && x <= Float.MAX_VALUE;
  }

  private static long exponent(long bits) {
    return (bits - SQRT_HALF_BITS) >> 52;
  }

  private static int exponent(int bits) {
    return (bits - FLOAT_SQRT_HALF_BITS) >> 23;
  }

  private static double significand(long bits, long k) {
    return Double.longBitsToDouble(bits - (k << 52));
  }

  private static float significand(int bits, int k) {
    return Float.intBitsToFloat(bits - (k << 23));
  }

  // 2*s is f - s*f, where f is exact: that keeps the rounding of s out of the leading term.
  private static double combine(double m, double exponent) {
    double k = exponent - ROUNDER;
    double f = m - 1;
    double s = f / (f + 2);
    double z = s * s;
    double square = z * z;
    double lower = mulAdd(z, 0x1.c71c51e07ebdep-3, 0x1.24924942221e9p-2);
    lower = mulAdd(z, lower, 0x1.999999997fa5p-2);
    lower = mulAdd(z, lower, 0x1.5555555555593p-1);
    double upper = mulAdd(0x1.2f0ebf10ac19ap-3, z, 0x1.39a0d46ea1f02p-3);
    upper = mulAdd(upper, z, 0x1.7466478d86f77p-3);
    double series = mulAdd(square * square, upper, lower);
    double rest = mulAdd(s * z, series, mulAdd(s, 1 - m, k * LN2_LOW));
    return mulAdd(k, LN2_HIGH, f + rest);
  }

  private static float combine(float m, float exponent) {
    float k = exponent - FLOAT_ROUNDER;
    float f = m - 1;
    float s = f / (f + 2);
    float z = s * s;
    float series = mulAdd(z, 0x1.31e23ep-2f, 0x1.995eccp-2f);
    series = mulAdd(z, series, 0x1.55557ap-1f);
    float rest = mulAdd(s * z, series, mulAdd(s, 1 - m, k * FLOAT_LN2_LOW));
    return mulAdd(k, FLOAT_LN2_HIGH, f + rest);
  }
}
