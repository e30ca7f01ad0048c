package io.github.dualjit.cli.newton;

import io.github.dualjit.cli.newton.Outcome.Stop;
import java.util.Arrays;
import org.hipparchus.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Newton's method within a trust region. The region is an ellipsoid that follows the Hessian's
 * diagonal, so the variables' units hardly matter. A step to where the formula is not finite is
 * refused like any other poor step.
 */
public final class TrustRegion {
  /** A scale falls at most this fast, so that a passing inflection does not stretch the region. */
  private static final double SCALE_MEMORY = 0.5;

  /** The first step changes the variables by about this much of their size, at most. */
  private static final double FIRST_RADIUS = 0.1;

  /** Allows for five full Newton steps without progress, or twenty shorter ones. */
  private static final int PATIENCE = 100;

  private final Objective objective;
  private final Judge judge;
  private final double[] scales;
  private Point point;
  private Subproblem subproblem;
  private double radius;
  private int iterations;

  private double lowestValue;
  private double leastPredictedFall = Double.POSITIVE_INFINITY;
  private int idleSteps;
  private boolean sawMinusInfinity;

  /** Whether the last step lowered the value by more than rounding. */
  private boolean falling;

  private TrustRegion(Objective objective, Point start) {
    this.objective = objective;
    judge = new Judge(start);
    scales = new double[start.x.length];
    point = start;
    lowestValue = start.value;
    subproblem = rescale();
    radius = FIRST_RADIUS * reach();
  }

  /** Descends from a finite start. */
  public static Outcome minimize(Objective objective, Point start, int maxIterations) {
    TrustRegion method = new TrustRegion(objective, start);
    Stop stop = null;
    while (stop == null) {
      stop = method.iterate(method.iterations < maxIterations);
    }
    return new Outcome(
        method.point,
        stop,
        method.iterations,
        method.judge.flatVariables(objective.value, method.point));
  }

  /** Moves to a better point, or says why not. */
  private @Nullable Stop iterate(boolean mayMove) {
    if (judge.isUnbounded(point)) {
      return Stop.UNBOUNDED;
    }
    if (judge.runsAway(point)) {
      return Stop.RUNAWAY;
    }
    if (!falling && judge.isStationary(point) && !subproblem.curvesDown()) {
      return lookAround(Stop.CONVERGED, mayMove);
    }
    for (int refusals = 0; idleSteps < PATIENCE; refusals++) {
      double[] scaled = subproblem.step(radius);
      double length = Vectors.norm(scaled);
      boolean isFull = length > 0 && length < 0.99 * radius;
      double[] step = MathArrays.ebeDivide(scaled, scales);
      if (isFull && judge.isNegligible(point, step) && !subproblem.curvesDown()) {
        return lookAround(Stop.CONVERGED, mayMove);
      }
      double[] x = Vectors.along(point.x, 1, step);
      if (!(length > 0 && Double.isFinite(length)) || Arrays.equals(x, point.x)) {
        break;
      }
      if (!mayMove) {
        return Stop.OUT_OF_ITERATIONS;
      }
      double value = objective.value.evaluate(x);
      sawMinusInfinity |= value == Double.NEGATIVE_INFINITY;
      // Once the value is too coarse to show the fall, the derivatives still lead the way.
      double noise = Judge.ROUNDING * Math.abs(point.value);
      double predicted = point.predictedFall(step);
      double agreement = (point.value - value + noise) / (Math.max(predicted, 0) + noise);
      Point next = agreement > 1e-4 ? objective.at(x, point.diagonal) : null;
      if (next != null && next.isFinite()) {
        radius =
            agreement < 0.25
                ? length / 2
                : agreement > 0.75 ? Math.max(radius, 2 * length) : radius;
        noteProgress(
            value < lowestValue - noise, isFull, refusals == 0 && agreement > 0.75, predicted);
        moveTo(next);
        return null;
      }
      radius = Math.min(radius, length) / 4;
    }
    double[] wish = MathArrays.ebeDivide(subproblem.step(reach()), scales);
    boolean settled =
        (judge.isStationary(point) || judge.isWithinNoise(point, wish)) && !subproblem.curvesDown();
    return lookAround(
        settled ? Stop.CONVERGED : sawMinusInfinity ? Stop.UNBOUNDED : Stop.STALLED, mayMove);
  }

  private void noteProgress(boolean fell, boolean isFull, boolean wentWell, double predicted) {
    boolean closedIn = isFull && predicted < 0.9 * leastPredictedFall;
    // A region that is still growing has not had its chance yet.
    idleSteps = fell || closedIn ? 0 : idleSteps + (isFull ? 20 : wentWell ? 0 : 5);
    falling = fell;
    if (isFull && (fell || closedIn)) {
      leastPredictedFall = predicted;
    }
  }

  /** Confirms a verdict, unless a neighbour is lower; then the descent starts afresh from there. */
  private @Nullable Stop lookAround(Stop verdict, boolean mayMove) {
    if (judge.isLostInAValley(point)) {
      return Stop.RUNAWAY;
    }
    double[] lower =
        judge.lowerNeighbour(
            objective.value, point, MathArrays.ebeDivide(subproblem.softestDirection(), scales));
    if (lower == null) {
      return verdict;
    }
    Point next = objective.at(lower, point.diagonal);
    if (!next.isFinite()) {
      return next.value == Double.NEGATIVE_INFINITY ? Stop.UNBOUNDED : Stop.STALLED;
    }
    if (!mayMove) {
      return Stop.OUT_OF_ITERATIONS;
    }
    Arrays.fill(scales, 0);
    moveTo(next);
    radius = FIRST_RADIUS * reach();
    idleSteps = 0;
    return null;
  }

  private void moveTo(Point next) {
    point = next;
    lowestValue = Math.min(lowestValue, next.value);
    subproblem = rescale();
    iterations++;
  }

  private Subproblem rescale() {
    double[] sizes = judge.sizes(point);
    for (int i = 0; i < scales.length; i++) {
      // The slope stands in where there is no curvature.
      double scale =
          Math.max(
              Math.sqrt(Math.abs(point.diagonal[i])),
              Math.sqrt(Math.abs(point.gradient[i])) / Math.sqrt(sizes[i]));
      scales[i] =
          scale > 0
              ? Math.max(scale, SCALE_MEMORY * scales[i])
              : scales[i] > 0 ? scales[i] : 1 / sizes[i];
    }
    return Subproblem.at(point, scales.clone());
  }

  /** The scaled length of a step that changes every variable by its own size. */
  private double reach() {
    return Vectors.norm(MathArrays.ebeMultiply(judge.sizes(point), scales));
  }
}
