package io.github.dualjit.math.block;

import static io.github.dualjit.math.block.Blocks.FLOAT_ROUNDER;
import static io.github.dualjit.math.block.Blocks.mulAdd;

/** {@link Quadrants} in float arithmetic. The polynomials are off by 2^-28 and 2^-33. */
final class FloatQuadrants {
  static final float LIMIT = 0x1p13f;
  private static final int LIMIT_BITS = Float.floatToRawIntBits(LIMIT);

  // These add up to pi/2 within 2^-63, and k times any of the first three is exact.
  private static final float HALF_PI_1 = 0x1.92p0f;
  private static final float HALF_PI_2 = 0x1.fb4p-12f;
  private static final float HALF_PI_3 = 0x1.444p-24f;
  private static final float HALF_PI_4 = 0x1.68c234p-39f;

  private FloatQuadrants() {}

  /** {@code sin(x + shift*pi/2)}, for a shift of 0 or 1. */
  static float sine(float x, float shift) {
    float k = quadrant(x);
    float exact = exactPart(x, k);
    float r = remainder(exact, k);
    return combine(r, excess(exact, k, r), turn(k + shift));
  }

  /** The same for a block. The result for an argument beyond the limit means nothing. */
  static void sine(float[] x, float shift, float[] result, float[][] work, int count) {
    float[] excesses = work[0];
    float[] turns = work[1];
    for (int i = 0; i < count; i++) {
      float k = quadrant(x[i]);
      float exact = exactPart(x[i], k);
      float r = remainder(exact, k);
      result[i] = r;
      excesses[i] = excess(exact, k, r);
      turns[i] = turn(k + shift);
    }
    for (int i = 0; i < count; i++) {
      result[i] = combine(result[i], excesses[i], turns[i]);
    }
  }

  /** Whether no argument is NaN or beyond the limit. */
  static boolean covers(float[] x, int count) {
    int hard = 0;
    for (int i = 0; i < count; i++) {
      // The sum carries into the sign bit exactly when the magnitude reaches the limit.
      int bits = Float.floatToRawIntBits(x[i]);
      hard |= bits ^ (bits + (Integer.MIN_VALUE - LIMIT_BITS));
    }
    return hard >= 0;
  }

  private static float quadrant(float x) {
    return mulAdd(x, 0x1.45f306p-1f, FLOAT_ROUNDER) - FLOAT_ROUNDER;
  }

  private static float exactPart(float x, float k) {
    return mulAdd(k, -HALF_PI_2, mulAdd(k, -HALF_PI_1, x));
  }

  private static float remainder(float exact, float k) {
    return mulAdd(k, -HALF_PI_3, exact);
  }

  /** How far r lies above the true remainder. It is +0.0 at either zero, so sin(-0.0) is -0.0. */
  private static float excess(float exact, float k, float r) {
    return mulAdd(k, HALF_PI_4, mulAdd(k, HALF_PI_3, r - exact));
  }

  /** Minus k modulo 4, from -2 to 2. */
  private static float turn(float k) {
    return ((k + 4 * FLOAT_ROUNDER) - 4 * FLOAT_ROUNDER) - k;
  }

  private static float combine(float r, float excess, float turn) {
    float z = r * r;
    float odd = mulAdd(z, mulAdd(z, 0x1.9954a8p-13f, -0x1.11077ap-7f), 0x1.555546p-3f);
    float even = mulAdd(mulAdd(0x1.99e816p-16f, z, -0x1.6c0c28p-10f), z, 0x1.55554ap-5f);
    float sine = r - mulAdd(r * z, odd, excess);
    float cosine = 1 + mulAdd(z, -0.5f, mulAdd(z * z, even, r * excess));
    float weight = 1 - Math.abs(turn);
    return weight * sine - mulAdd(turn, weight, turn) * cosine;
  }
}
