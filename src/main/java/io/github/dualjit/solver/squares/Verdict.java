package io.github.dualjit.solver.squares;

import io.github.dualjit.solver.Stop;
import io.github.dualjit.solver.algebra.Vectors;
import io.github.dualjit.solver.descent.Monitor;
import io.github.dualjit.solver.descent.Surroundings;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whether a point where the steps have ended is a minimum. */
final class Verdict {
  /** The share of the residuals' length that a step may still promise to remove. */
  private static final double AT_MINIMUM = 1e-5;

  private static final double NUDGE = 1e-6;

  /** How many times a failed step is lengthened, to see whether only rounding defeated it. */
  private static final double STRETCH = 300;

  private static final int[] PROBED_DECADES = {0, -1, 1, -2, 2, -3, -4, 4, -6, 6, -9, 9, -12, 12};

  private final Cost cost;
  private final Surroundings around;
  private final Monitor monitor;
  private final double[] start;
  private final Iterate at;

  /** About the length of the model's values, in which its terms may have cancelled. */
  private final double reach;

  /** How long the residuals could be from rounding alone. */
  private double noise;

  private @Nullable Stop ofRank;

  Verdict(Cost cost, Surroundings around, Monitor monitor, double[] start, Iterate at) {
    this.cost = cost;
    this.around = around;
    this.monitor = monitor;
    this.start = start;
    this.at = at;
    // Next to a pole the slopes are enormous, and say nothing of what a real change does.
    double[] nudged =
        cost.box()
            .clamp(
                Vectors.along(at.x, NUDGE, Vectors.times(at.x, Vectors.arbitrary(at.x.length, 0))));
    double measured = 100 * Math.sqrt(cost.value(nudged)) / NUDGE;
    double most = Double.isNaN(measured) ? 0 : measured;
    reach = Math.min(Vectors.norm(at.jacobian.times(at.x)), most);
    noise = Math.min(at.noise(), 2 * Surroundings.ROUNDING * most);
  }

  boolean isExact() {
    if (at.cost() == 0
        ? Vectors.norm(cost.residuals().values(at.x)) == 0
        : at.length() <= 2 * Surroundings.ROUNDING * reach) {
      return true;
    }
    // A zero at zero has no rounding to end at, and may be singular. One at infinity is no zero.
    double[] sizes = around.sizes(at.x);
    return at.length()
            <= 1e-24 * Math.min(1, Vectors.norm(Vectors.times(sizes, at.jacobian.lengths)))
        && Arrays.stream(at.free)
            .allMatch(
                j ->
                    at.jacobian.lengths[j] > 0
                        ? Math.abs(at.wish()[j]) <= NUDGE * sizes[j]
                        : Math.abs(at.x[j]) <= Math.max(1, Math.abs(start[j])))
        && !(isStationary() && ending().converged());
  }

  /** Whether the residuals are orthogonal to the Jacobian's columns. */
  boolean isStationary() {
    return at.removable() <= Math.max(AT_MINIMUM * at.length(), noise);
  }

  /**
   * Whether the linear model is true along a far longer step than the one that failed, which leaves
   * only rounding to blame, such as that of a large constant.
   */
  boolean isStoppedByRounding() {
    double removable = at.removable();
    for (double stretch : new double[] {STRETCH, -STRETCH}) {
      double[] x = Vectors.along(at.x, stretch, at.wish());
      if (!Arrays.equals(x, cost.box().clamp(x))) {
        return false;
      }
      Iterate far = cost.at(x);
      double[] slopes = Vectors.along(far.jacobian.gradient, -1, at.jacobian.gradient);
      double bend = Vectors.dot(slopes, at.wish()) / (2 * stretch * removable * removable);
      if (!(Math.abs(bend - 1) < 0.1 && far.length() < at.length() + 2 * STRETCH * removable)) {
        return false;
      }
    }
    noise = Math.max(noise, removable);
    return true;
  }

  /** A minimum, or what keeps a stationary point from being one. */
  Stop ending() {
    if (noise > 0.03 * at.length() && noise > 1e-6 * reach) {
      return Stop.ILL_CONDITIONED;
    }
    if (ofRank == null) {
      ofRank =
          !idleVariables().isEmpty()
              ? Stop.PLATEAU
              : hasHigherRankElsewhere()
                  ? Stop.DEGENERATE
                  : hidesADirection() ? Stop.ILL_CONDITIONED : Stop.MINIMUM;
    }
    return ofRank;
  }

  /**
   * Over Unix times, a parabola's bend is below rounding, and looks like a redundancy. But a true
   * one leaves the other directions clear, and does not make the terms cancel.
   */
  private boolean hidesADirection() {
    if (at.length() <= noise || at.factored().rank() == at.free.length) {
      return false;
    }
    double[] path = Vectors.along(at.x, -1, start);
    double effect = Math.max(Vectors.norm(at.jacobian.times(path)), at.length());
    return at.factored().hasFaintDirection()
        || Vectors.norm(Vectors.times(path, at.jacobian.lengths)) > 1e4 * effect;
  }

  /**
   * Those without an effect, unless they never have one, or a bound has switched their term off.
   */
  List<Integer> idleVariables() {
    int[] idle =
        Arrays.stream(at.free)
            .filter(j -> at.jacobian.lengths[j] == 0 && !cost.residuals().neverUse(j))
            .toArray();
    if (idle.length == 0) {
      return List.of();
    }
    double[] inside = cost.at(cost.box().inset(at.x)).jacobian.lengths;
    return Arrays.stream(idle).filter(j -> inside[j] == 0).boxed().toList();
  }

  /**
   * In a*b*x the variables are redundant everywhere, and a minimum is a true one. Where they are
   * redundant only here, as when a steep exponential meets the last row alone, it is a trap.
   */
  private boolean hasHigherRankElsewhere() {
    int rank = at.factored().rank();
    int count = at.free.length;
    int decades = count > ModelResiduals.MOST_DENSE ? 1 : PROBED_DECADES.length;
    for (int decade = 0; rank < count && decade < decades; decade++) {
      for (double[] base : List.of(at.x, start, Vectors.filled(start.length, 1))) {
        monitor.check();
        double[] probe = at.x.clone();
        double[] unequal = Vectors.arbitrary(start.length, decade);
        for (int j : at.free) {
          probe[j] =
              Math.pow(10, PROBED_DECADES[decade])
                  * (0.75 + unequal[j] / 4)
                  * (base[j] == 0 ? 1 : base[j]);
        }
        Jacobian there = cost.at(cost.box().clamp(probe)).jacobian;
        if (there.isFinite() && there.factorEvenly(at.free).clearlyExceeds(rank)) {
          return true;
        }
      }
    }
    return false;
  }

  /** A point nearby that is lower by more than rounding, as at a saddle, or null. */
  double @Nullable [] lowerNeighbour() {
    double level = at.cost() * (1 - 1e-10) - 4 * noise * at.length();
    boolean isCheap = (long) at.x.length * cost.residuals().count() < 1_000_000;
    return around.lowerNeighbour(
        at.x, level, at.unscaled(at.factored().softestDirection()), isCheap ? at.x.length : 0);
  }
}
