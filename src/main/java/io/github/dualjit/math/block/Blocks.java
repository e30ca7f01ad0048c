package io.github.dualjit.math.block;

import io.github.dualjit.math.Fused;

/**
 * What the whole-block functions share.
 *
 * <p>Each has {@code scalar} for one double, {@code single} for one widened float, and {@code
 * block} for elements {@code 0} to {@code count - 1} of an array. A block's elements equal the
 * one-number forms bit for bit, because both are made of the same small methods. Its result must be
 * neither an argument nor a work array.
 *
 * <p>C2 vectorizes a loop only if it is short (about 20 operations) and holds nothing but
 * floating-point arithmetic. So a block takes several passes, and those that need a number's bits
 * or a table do little else. Two more rules keep the vector passes from falling back to scalar code
 * in some runs:
 *
 * <ul>
 *   <li>A vector pass does not share its method with a branch that may skip it. Its helpers would
 *       look cold, and not be inlined.
 *   <li>Where one variable feeds two Horner chains, it is the first factor in one and the second in
 *       the other. Otherwise C2 may pair the steps of different chains. Benchmarks run with {@code
 *       -XX:+StressIGVN} show this.
 * </ul>
 *
 * <p>A polynomial starts from the Taylor series. Its coefficients were then moved to minimize the
 * largest relative error of the function at 400 Chebyshev nodes (Lawson's reweighted least squares,
 * on residuals of 60 digits), rounding one at a time and fitting the rest again.
 */
public final class Blocks {
  /** How many arrays of at least {@code count} elements a block function may overwrite. */
  public static final int WORK_ARRAYS = 3;

  /** Adding this rounds to a whole number, which is then in the low bits of the sum. */
  static final double ROUNDER = 0x1.8p52;

  static final float FLOAT_ROUNDER = 0x1.8p23f;

  /**
   * Blocks shorter than these go one element at a time. C2 unrolls a vector loop, and runs what
   * does not fill a whole round as scalar code anyway.
   */
  static final int SHORT = 20;

  static final int FLOAT_SHORT = 40;

  private static final long ROUNDER_BITS = Double.doubleToRawLongBits(ROUNDER);
  private static final int FLOAT_ROUNDER_BITS = Float.floatToRawIntBits(FLOAT_ROUNDER);

  // The high part is short enough for an exact product with any exponent.
  static final double LN2_HIGH = 0x1.62e42fefa38p-1;
  static final double LN2_LOW = 0x1.ef35793c7673p-45;
  static final float FLOAT_LN2_HIGH = 0x1.62e4p-1f;
  static final float FLOAT_LN2_LOW = 0x1.7f7d1cp-20f;

  private Blocks() {}

  /** The n in {@code ROUNDER + n}. It is huge for a huge, infinite or NaN argument. */
  static long whole(double rounded) {
    return Double.doubleToRawLongBits(rounded) - ROUNDER_BITS;
  }

  static int whole(float rounded) {
    return Float.floatToRawIntBits(rounded) - FLOAT_ROUNDER_BITS;
  }

  /** {@code ROUNDER + n}. A cast would wait for its register's last value, and so chain a loop. */
  static double plusRounder(long n) {
    return Double.longBitsToDouble(ROUNDER_BITS + n);
  }

  static float plusRounder(int n) {
    return Float.intBitsToFloat(FLOAT_ROUNDER_BITS + n);
  }

  /** {@code a*b + c}, fused where that is fast. */
  static double mulAdd(double a, double b, double c) {
    return Fused.IN_HARDWARE ? Math.fma(a, b, c) : a * b + c;
  }

  static float mulAdd(float a, float b, float c) {
    return Fused.IN_HARDWARE ? Math.fma(a, b, c) : a * b + c;
  }
}
