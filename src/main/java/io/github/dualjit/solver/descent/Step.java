package io.github.dualjit.solver.descent;

import java.util.Arrays;

/**
 * A proposed move.
 *
 * @param to where it ends, exactly on any bound that it meets
 * @param change the move before it is rounded into the point
 * @param length that of the scaled change
 * @param isFull whether it reaches the model's minimum, unhindered by the radius or a bound
 * @param predictedFall what the model promises
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and the arrays are never changed
public record Step(
    double[] to, double[] change, double length, boolean isFull, double predictedFall) {
  /** Below this agreement a step is refused. */
  public static final double ACCEPTABLE = 1e-4;

  public boolean leaves(double[] x) {
    return length > 0 && Double.isFinite(length) && !Arrays.equals(to, x);
  }

  /**
   * The true fall over the predicted one. Once the value is too coarse to show either, that is
   * about 1, so the derivatives still lead the way.
   */
  public double agreement(double fall, double noise) {
    return (fall + noise) / (Math.max(predictedFall, 0) + noise);
  }

  /** The radius after this step was taken. */
  public double nextRadius(double radius, double agreement) {
    return agreement < 0.25 ? length / 2 : agreement > 0.75 ? Math.max(radius, 2 * length) : radius;
  }
}
