package io.github.dualjit.math.block;

import static io.github.dualjit.math.block.Blocks.ROUNDER;
import static io.github.dualjit.math.block.Blocks.mulAdd;

/**
 * Sine and cosine of doubles below {@link #LIMIT}, without a branch.
 *
 * <p>With {@code x = k*pi/2 + r} and {@code |r| <= pi/4}, the addition theorems give both from
 * {@code sin(r)} and {@code cos(r)}, with weights of 0, 1 or -1 that depend on {@code k}. The
 * polynomials are off by 2^-58 and 2^-63.9.
 */
final class Quadrants {
  static final double LIMIT = 0x1p26;
  private static final long LIMIT_BITS = Double.doubleToRawLongBits(LIMIT);

  // These add up to pi/2 within 2^-134, and k times any of the first three is exact.
  private static final double HALF_PI_1 = 0x1.921fb54p0;
  private static final double HALF_PI_2 = 0x1.10b46p-30;
  private static final double HALF_PI_3 = 0x1.1a6263p-54;
  private static final double HALF_PI_4 = 0x1.8a2e03707344ap-81;

  private Quadrants() {}

  /** {@code sin(x + shift*pi/2)}, for a shift of 0 or 1. */
  static double sine(double x, double shift) {
    double k = quadrant(x);
    double exact = exactPart(x, k);
    double r = remainder(exact, k);
    double excess = excess(exact, k, r);
    return blend(k + shift, reducedSine(r, excess), reducedCosine(r, excess));
  }

  /** The same for a block. The result for an argument beyond the limit means nothing. */
  static void sine(double[] x, double shift, double[] result, double[][] work, int count) {
    double[] sines = work[0];
    double[] excesses = work[1];
    for (int i = 0; i < count; i++) {
      double k = quadrant(x[i]);
      double exact = exactPart(x[i], k);
      double r = remainder(exact, k);
      result[i] = r;
      excesses[i] = excess(exact, k, r);
    }
    for (int i = 0; i < count; i++) {
      sines[i] = reducedSine(result[i], excesses[i]);
    }
    for (int i = 0; i < count; i++) {
      result[i] = reducedCosine(result[i], excesses[i]);
    }
    for (int i = 0; i < count; i++) {
      result[i] = blend(quadrant(x[i]) + shift, sines[i], result[i]);
    }
  }

  /** Whether no argument is NaN or beyond the limit. */
  static boolean covers(double[] x, int count) {
    long hard = 0;
    for (int i = 0; i < count; i++) {
      // The sum carries into the sign bit exactly when the magnitude reaches the limit.
      long bits = Double.doubleToRawLongBits(x[i]);
      hard |= bits ^ (bits + (Long.MIN_VALUE - LIMIT_BITS));
    }
    return hard >= 0;
  }

  private static double quadrant(double x) {
    return mulAdd(x, 0x1.45f306dc9c883p-1, ROUNDER) - ROUNDER;
  }

  private static double exactPart(double x, double k) {
    return mulAdd(k, -HALF_PI_2, mulAdd(k, -HALF_PI_1, x));
  }

  private static double remainder(double exact, double k) {
    return mulAdd(k, -HALF_PI_3, exact);
  }

  /** How far r lies above the true remainder. It is +0.0 at either zero, so sin(-0.0) is -0.0. */
  private static double excess(double exact, double k, double r) {
    return mulAdd(k, HALF_PI_4, mulAdd(k, HALF_PI_3, r - exact));
  }

  private static double reducedSine(double r, double excess) {
    double z = r * r;
    double square = z * z;
    double even = mulAdd(square, 0x1.ae5e64a818e25p-26, 0x1.a01a019c121b5p-13);
    even = mulAdd(square, even, 0x1.5555555555549p-3);
    double odd = mulAdd(-0x1.5d925d6f026b1p-33, square, -0x1.71de3576bd5c7p-19);
    odd = mulAdd(odd, square, -0x1.111111110f892p-7);
    return r - mulAdd(r * z, mulAdd(z, odd, even), excess);
  }

  private static double reducedCosine(double r, double excess) {
    double z = r * r;
    double square = z * z;
    double even = mulAdd(square, 0x1.1ee9d9c775eacp-29, 0x1.a01a019c8c7ep-16);
    even = mulAdd(square, even, 0x1.555555555554bp-5);
    double odd = mulAdd(-0x1.8fa554223f56ap-37, square, -0x1.27e4f7ef0e4b8p-22);
    odd = mulAdd(odd, square, -0x1.6c16c16c15005p-10);
    return 1 + mulAdd(-0.5, z, mulAdd(square, mulAdd(z, odd, even), r * excess));
  }

  private static double blend(double k, double sine, double cosine) {
    // Minus k modulo 4, from -2 to 2.
    double turn = ((k + 4 * ROUNDER) - 4 * ROUNDER) - k;
    double weight = 1 - Math.abs(turn);
    return weight * sine - mulAdd(turn, weight, turn) * cosine;
  }
}
