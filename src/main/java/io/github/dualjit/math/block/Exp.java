package io.github.dualjit.math.block;

import static io.github.dualjit.math.block.Blocks.FLOAT_LN2_HIGH;
import static io.github.dualjit.math.block.Blocks.FLOAT_LN2_LOW;
import static io.github.dualjit.math.block.Blocks.FLOAT_ROUNDER;
import static io.github.dualjit.math.block.Blocks.ROUNDER;
import static io.github.dualjit.math.block.Blocks.mulAdd;
import static io.github.dualjit.math.block.Blocks.whole;

/**
 * {@code exp}, in the forms that {@link Blocks} describes.
 *
 * <p>Doubles use {@link Steps}. For floats, {@code x = k*ln(2) + r} with {@code |r| <= ln(2)/2}
 * gives {@code 2^k*exp(r)}: a polynomial, off by 2^-28.2, is cheaper than a table at twice the
 * lanes.
 */
public final class Exp {
  private static final double ZERO_BELOW = -746;
  private static final int LEAST_EXPONENT = -385;

  /**
   * {@code 2^(k + 1)} for k from the least exponent to 126. Its many zeros keep the tails of a
   * Gaussian, which underflow a float early, on the fast path.
   */
  private static final float[] POWERS = new float[512];

  static {
    float power = Float.MIN_VALUE;
    for (int i = -150 - LEAST_EXPONENT; i < POWERS.length; i++) {
      POWERS[i] = power;
      power *= 2;
    }
  }

  private Exp() {}

  public static double scalar(double x) {
    double rounded = rounded(x);
    long n = whole(rounded);
    double growth = growth(x, rounded);
    return Steps.isInRange(n) ? Steps.scaled(n, growth) : extreme(x, n, growth);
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
    reduce(x, work[0], result, count);
    if (!scale(x, work[0], result, count)) {
      mend(x, result, count);
    }
  }

  public static void block(float[] x, float[] result, float[][] work, int count) {
    if (count < Blocks.FLOAT_SHORT) {
      for (int i = 0; i < count; i++) {
        result[i] = narrow(x[i]);
      }
      return;
    }
    reduce(x, work[0], result, count);
    if (!scale(x, work[0], result, count)) {
      mend(x, result, count);
    }
  }

  private static void reduce(double[] x, double[] steps, double[] result, int count) {
    for (int i = 0; i < count; i++) {
      double rounded = rounded(x[i]);
      result[i] = growth(x[i], rounded);
      steps[i] = rounded;
    }
  }

  private static void reduce(float[] x, float[] exponents, float[] result, int count) {
    for (int i = 0; i < count; i++) {
      float rounded = rounded(x[i]);
      result[i] = halfSignificand(x[i], rounded);
      exponents[i] = rounded;
    }
  }

  /** Returns false if it left out a result that is NaN, huge or nearly zero. */
  private static boolean scale(double[] x, double[] steps, double[] result, int count) {
    boolean complete = true;
    for (int i = 0; i < count; i++) {
      long n = whole(steps[i]);
      if (Steps.isInRange(n)) {
        result[i] = Steps.scaled(n, result[i]);
      } else {
        complete &= x[i] < ZERO_BELOW;
        result[i] = 0;
      }
    }
    return complete;
  }

  /** Returns false if it left out a result that is NaN or huge. */
  private static boolean scale(float[] x, float[] exponents, float[] result, int count) {
    boolean complete = true;
    for (int i = 0; i < count; i++) {
      int index = whole(exponents[i]) - LEAST_EXPONENT;
      if (index >= 0 && index < POWERS.length) {
        result[i] *= POWERS[index];
      } else {
        complete &= x[i] < 0;
        result[i] = 0;
      }
    }
    return complete;
  }

  private static void mend(double[] x, double[] result, int count) {
    for (int i = 0; i < count; i++) {
      if (Double.doubleToRawLongBits(result[i]) == 0 && !(x[i] < ZERO_BELOW)) {
        result[i] = scalar(x[i]);
      }
    }
  }

  private static void mend(float[] x, float[] result, int count) {
    for (int i = 0; i < count; i++) {
      if (!(x[i] < 87)) {
        result[i] = narrow(x[i]);
      }
    }
  }

  private static float narrow(float x) {
    float rounded = rounded(x);
    float halfSignificand = halfSignificand(x, rounded);
    int index = whole(rounded) - LEAST_EXPONENT;
    if (index >= 0 && index < POWERS.length) {
      return halfSignificand * POWERS[index];
    }
    if (x < 0) {
      return 0;
    }
    // Only k = 127 and k = 128 are left below 89.
    float power = index == POWERS.length ? 2 : 4;
    return x < 89 ? halfSignificand * power * 0x1p127f : x + Float.POSITIVE_INFINITY;
  }

  private static double rounded(double x) {
    return mulAdd(x, Steps.PER_UNIT, ROUNDER);
  }

  private static float rounded(float x) {
    return mulAdd(x, 0x1.715476p0f, FLOAT_ROUNDER);
  }

  private static double growth(double x, double rounded) {
    double n = rounded - ROUNDER;
    return Steps.growth(mulAdd(n, -Steps.STEP_LOW, mulAdd(n, -Steps.STEP_HIGH, x)));
  }

  private static float halfSignificand(float x, float rounded) {
    float k = rounded - FLOAT_ROUNDER;
    float r = mulAdd(k, -FLOAT_LN2_LOW, mulAdd(k, -FLOAT_LN2_HIGH, x));
    float square = r * r;
    float even = mulAdd(square, 0x1.6a4744p-10f, 0x1.5558b6p-5f);
    even = mulAdd(square, even, 0x1.fffffcp-2f);
    float odd = mulAdd(0x1.1239a2p-7f, square, 0x1.555492p-3f);
    return mulAdd(0.5f, mulAdd(square, mulAdd(r, odd, even), r), 0.5f);
  }

  private static double extreme(double x, long n, double growth) {
    return x < ZERO_BELOW ? 0 : x < 710 ? nearLimit(n, growth) : x + Double.POSITIVE_INFINITY;
  }

  private static double nearLimit(long n, double growth) {
    long half = n >> 7;
    return Steps.scaled(n - half * Steps.PER_DOUBLING, growth) * powerOfTwo(half);
  }

  private static double powerOfTwo(long k) {
    return Double.longBitsToDouble((k + 1023) << 52);
  }
}
