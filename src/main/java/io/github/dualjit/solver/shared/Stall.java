package io.github.dualjit.solver.shared;

import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;

/**
 * When a Gauss-Newton iteration has nothing left to gain: a negligible step failed to lower the
 * cost. Levenberg-Marquardt asks a checker only after the cost fell, so this leaves it to its own
 * tests.
 */
public final class Stall {
  private static final double SHARE_OF_COST = 1e-6;
  private static final double ROUNDING = 1e-13;

  private Stall() {}

  /**
   * Judges the step from a point. The suppliers are asked only if the cost did not fall.
   *
   * @param change the norm of the Jacobian times the step
   * @param columnNorm the norm of a column of the Jacobian
   */
  public static boolean isReached(
      double costBefore,
      double costAfter,
      double[] point,
      DoubleSupplier change,
      IntToDoubleFunction columnNorm) {
    if (costAfter < costBefore || !Double.isFinite(costAfter)) {
      return false;
    }
    double terms = 0;
    for (int i = 0; i < point.length; i++) {
      terms += Math.abs(point[i]) * columnNorm.applyAsDouble(i);
    }
    return change.getAsDouble() <= SHARE_OF_COST * costBefore + ROUNDING * terms;
  }
}
