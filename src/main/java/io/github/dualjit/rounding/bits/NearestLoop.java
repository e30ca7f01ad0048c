package io.github.dualjit.rounding.bits;

import org.jspecify.annotations.Nullable;

/**
 * Rounds arrays to nearest, ties to even, with the results of {@link Grid}. HotSpot 17 does not
 * vectorize a move between a double and its bits, so these loops find the exponent by exact
 * floating-point operations instead. They have no branch: their speed does not depend on how many
 * numbers underflow or overflow. Each is bound by the length of its chain of operations, so each
 * kind of overflow has its own.
 */
public final class NearestLoop {
  // Within these bounds no intermediate result overflows, or underflows where it would matter.
  private static final double LEAST_MIN = 0x1p-900;
  private static final double LEAST_MAX = 1;
  private static final double GREATEST_MAX = 0x1p900;
  private static final int GREATEST_PRECISION = 48;

  private final boolean saturates;
  private final boolean infinities;
  private final double max;
  private final double floor;
  private final double stepScale;
  private final double zero;
  // A value times this is infinite if the value is past the maximum.
  private final double overflowScale;
  // A power of two: a value times this is infinite if the value is past the maximum's binade.
  private final double binadeScale;
  private final boolean maxEndsBinade;

  private NearestLoop(Layout layout, boolean saturates) {
    this.saturates = saturates;
    infinities = layout.infinities();
    max = layout.max();
    floor = Math.scalb(1.5, layout.minExponent());
    stepScale = Math.scalb(0x1p52 + 1, -layout.precision());
    zero = layout.negativeZero() ? -0.0 : 0.0;
    overflowScale = Double.MAX_VALUE / (max + layout.topStep() / 2);
    binadeScale = Math.scalb(1.0, Double.MAX_EXPONENT - Math.getExponent(max));
    maxEndsBinade = Double.isInfinite((max + layout.topStep()) * binadeScale);
  }

  /** The loop for a format, or null if the format is too unusual for it. */
  public static @Nullable NearestLoop of(Layout layout, boolean saturates) {
    boolean suits =
        layout.signed()
            && layout.precision() > 1
            && layout.precision() <= GREATEST_PRECISION
            && layout.min() >= LEAST_MIN
            && layout.max() >= LEAST_MAX
            && layout.max() <= GREATEST_MAX
            && layout.max() >= Math.scalb(1.0, layout.minExponent());
    return suits ? new NearestLoop(layout, saturates) : null;
  }

  /** Rounds between arrays of one length, which may be one array. */
  public void round(double[] in, double[] out) {
    if (saturates) {
      saturating(in, out, floor, stepScale, zero, max);
    } else if (!infinities) {
      overflowingToNaN(in, out, floor, stepScale, zero, overflowScale);
    } else {
      overflowingToInfinity(in, out, floor, stepScale, zero, max, binadeScale);
      if (!maxEndsBinade) {
        overflowInTopBinade(out, overflowScale);
      }
    }
  }

  // The loops read no field: that would make their bodies too large for HotSpot to vectorize.
  private static void saturating(
      double[] in, double[] out, double floor, double stepScale, double zero, double max) {
    double lowest = -max;
    for (int i = 0; i < in.length; i++) {
      double x = Math.max(Math.min(in[i], max), lowest);
      double step = step(twiceAtLeast(x, floor), stepScale);
      out[i] = Math.rint(x / step) * step + zero;
    }
  }

  private static void overflowingToNaN(
      double[] in,
      double[] out,
      double floor,
      double stepScale,
      double zero,
      double overflowScale) {
    for (int i = 0; i < in.length; i++) {
      double x = in[i];
      double step = step(twiceAtLeast(x, floor), stepScale);
      double steps = Math.rint(x / step);
      out[i] = (steps * step + zero) + steps * (step * overflowScale) * 0.0;
    }
  }

  private static void overflowingToInfinity(
      double[] in,
      double[] out,
      double floor,
      double stepScale,
      double zero,
      double max,
      double binadeScale) {
    double twiceMax = 2 * max;
    double unscale = 1 / binadeScale;
    for (int i = 0; i < in.length; i++) {
      double x = in[i];
      double step = step(Math.min(twiceAtLeast(x, floor), twiceMax), stepScale);
      out[i] = Math.rint(x / step) * (step * binadeScale) * unscale + zero;
    }
  }

  /** Adds infinity to each value past the maximum, and to the others too little to change them. */
  private static void overflowInTopBinade(double[] values, double overflowScale) {
    for (int i = 0; i < values.length; i++) {
      values[i] += values[i] * overflowScale * 0x1p-1000 * 0x1p-100;
    }
  }

  /**
   * Twice the greater of {@code |x|} and the floor, which is in the format's first normal binade.
   * This is cheaper than {@code Math.max}. It can round across a power of two only where both
   * spacings take {@code x} to that power.
   */
  private static double twiceAtLeast(double x, double floor) {
    return Math.abs(x + floor) + Math.abs(x - floor);
  }

  /**
   * The spacing of the format at half this magnitude. Times {@code 2^52 + 1}, a number exceeds its
   * predecessor by the value of the number's leading bit.
   */
  private static double step(double magnitude, double stepScale) {
    double scaled = magnitude * stepScale;
    return scaled - scaled * (1 - 0x1p-53);
  }
}
