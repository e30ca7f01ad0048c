package io.github.dualjit.code;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A method's slopes on one side of a point, along one variable. No one step suits every method, so
 * it takes ever shorter ones, and extrapolates each run of them to a step of zero.
 */
final class Differences {
  /**
   * An estimate.
   *
   * @param isFlat whether the method did not change at all over its steps
   */
  record Slope(double value, double error, boolean isFlat) {
    boolean admits(double other) {
      return Math.abs(other - value) <= MARGIN * error + TOLERANCE * Math.abs(value);
    }
  }

  /** An error is itself only estimated. */
  private static final double MARGIN = 30;

  private static final double TOLERANCE = 1e-6;
  private static final double ROUNDING = 4 * Math.ulp(1.0);
  private static final double FIRST_STEP = 1.0 / 64;

  /** Not a power of two, at which rounding errors would repeat and look like a slope. */
  private static final double RATIO = 3.3;

  /** The last is about a thousand ulps of the coordinate. */
  private static final int STEPS = 22;

  /** Zero does not tell its scale. */
  private static final int STEPS_FROM_ZERO = 44;

  private static final int RUN = 5;

  private final double[] values;
  private final double[] steps;
  private final double[][] moved;

  /** The sign of the scale picks the side. */
  Differences(Code.Outputs method, double[] x, double[] values, int variable, double scale) {
    this.values = values;
    steps = new double[x[variable] == 0 ? STEPS_FROM_ZERO : STEPS];
    moved = new double[steps.length][];
    double step = FIRST_STEP * scale;
    for (int k = 0; k < steps.length; k++, step /= RATIO) {
      double[] point = x.clone();
      point[variable] += step;
      steps[k] = point[variable] - x[variable];
      moved[k] = call(method, point, values.length);
    }
  }

  /** The method's results, which are NaN where it throws, as a kernel's are. */
  static double[] call(Code.Outputs method, double[] point, int outputs) {
    double[] results = new double[outputs];
    try {
      method.apply(point, results);
    } catch (RuntimeException | AssertionError e) {
      Arrays.fill(results, Double.NaN);
    }
    return results;
  }

  /** The size of an output a short way off, or 0 if it has none there. */
  double nearbySize(int output) {
    double size = Math.abs(moved[0][output]);
    return Double.isFinite(size) ? size : 0;
  }

  /**
   * The estimate to judge a kernel's claim by, or null if the differences never settle. Long steps
   * miss narrow features and short ones see rounding, so either may speak for the claim.
   */
  @Nullable Slope slope(int output, double claim) {
    Slope best = null;
    for (int first = 0; first + RUN <= steps.length; first++) {
      Slope next = extrapolated(output, first);
      if (next == null || (best == null && isOutweighed(next, output, first, claim))) {
        continue;
      }
      if (best == null || (next.error < best.error && best.admits(next.value))) {
        best = next;
      } else if (!best.admits(claim) && vindicates(next, claim, best)) {
        return next;
      }
    }
    return best;
  }

  /**
   * Whether two longer steps come far closer to the claim. A term that is coarsely rounded, as to a
   * float, is too noisy for those to settle, and stands still over short ones.
   */
  private boolean isOutweighed(Slope slope, int output, int first, double claim) {
    double near = Math.min(Math.abs(claim), Math.abs(claim - slope.value)) / 10;
    for (int k = 1; k < first; k++) {
      if (Math.abs(quotient(output, k - 1) - claim) < near
          && Math.abs(quotient(output, k) - claim) < near) {
        return true;
      }
    }
    return false;
  }

  private double quotient(int output, int step) {
    return (moved[step][output] - values[output]) / steps[step];
  }

  /** A flat run does not: it is one tread of a staircase, such as bisection makes. */
  private static boolean vindicates(Slope finer, double claim, Slope coarser) {
    return !finer.isFlat
        && finer.admits(claim)
        && finer.error <= 1e-3 * Math.abs(claim - coarser.value);
  }

  private @Nullable Slope extrapolated(int output, int first) {
    double value = values[output];
    double[] table = new double[RUN];
    boolean isFlat = true;
    for (int k = 0; k < RUN; k++) {
      table[k] = quotient(output, first + k);
      isFlat &= table[k] == 0;
    }
    if (isFlat) {
      // As in log(1 + tiny), the change may have been lost in a number larger than the result.
      return new Slope(0, ROUNDING * Math.max(Math.abs(value), 1) / Math.abs(steps[first]), true);
    }
    double rounding = ROUNDING * Math.abs(value) / Math.abs(steps[first + RUN - 1]);
    if (!settles(table, rounding)) {
      return null;
    }
    // Two rounds of Richardson's extrapolation leave three estimates, whose spread is the error.
    for (int order = 1; order <= 2; order++) {
      for (int k = 0; k + order < RUN; k++) {
        double ratio = steps[first + k] / steps[first + k + order];
        table[k] = table[k + 1] + (table[k + 1] - table[k]) / (ratio - 1);
      }
    }
    double error = Math.abs(table[0] - table[1]) + Math.abs(table[1] - table[2]) + rounding;
    return Double.isFinite(error) ? new Slope(table[2], error, false) : null;
  }

  /** Across a jump, a pole or many waves, the quotients grow as the step shrinks. */
  private static boolean settles(double[] quotients, double rounding) {
    double slight = rounding + 1e-2 * Math.abs(quotients[0]);
    double before = Math.abs(quotients[1] - quotients[0]);
    for (int k = 2; k < RUN; k++) {
      double change = Math.abs(quotients[k] - quotients[k - 1]);
      if (change > slight && change > before / 2) {
        return false;
      }
      before = change;
    }
    return true;
  }
}
