package io.github.dualjit.solver.newton;

import io.github.dualjit.expr.Variable;
import io.github.dualjit.solver.Stop;
import io.github.dualjit.solver.algebra.Vectors;
import io.github.dualjit.solver.descent.Box;
import io.github.dualjit.solver.descent.Ending;
import io.github.dualjit.solver.descent.Inverse;
import io.github.dualjit.solver.descent.Kinks;
import io.github.dualjit.solver.descent.Monitor;
import io.github.dualjit.solver.descent.Step;
import io.github.dualjit.solver.descent.Surroundings;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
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

  /** A region this much smaller than the variables, yet still too large, suggests a kink. */
  private static final double CRAMPED = 1e-8;

  private final Objective objective;
  private final Box box;
  private final Monitor monitor;
  private final Surroundings around;
  private final Judge judge;
  private final double[] scales;
  private final int hiddenAtStart;
  private Point point;
  private NewtonModel model;
  private double radius;
  private double lowestValue;
  private double leastPredictedFall = Double.POSITIVE_INFINITY;
  private int idleSteps;
  private boolean sawMinusInfinity;

  /** Whether the last step lowered the value by more than rounding. */
  private boolean falling;

  private TrustRegion(Objective objective, Point start, Monitor monitor) {
    this.objective = objective;
    box = objective.box;
    this.monitor = monitor;
    around = new Surroundings(objective.landscape, box, monitor, start.x);
    judge = new Judge(start);
    scales = new double[start.x.length];
    point = start;
    lowestValue = start.value;
    model = rescale(box.inner(start.x).length == start.x.length);
    hiddenAtStart = model.hiddenDirections();
    radius = FIRST_RADIUS * reach();
  }

  /**
   * Descends from a start in the box, or returns null if the value or the gradient is not finite
   * there.
   */
  public static @Nullable Ending minimize(
      Objective objective, double[] x, Monitor monitor, List<Variable> names) {
    Point start = objective.start(x);
    if (!start.isFinite()) {
      return null;
    }
    TrustRegion method = new TrustRegion(objective, start, monitor);
    return method.ending(monitor.run(method::iterate), names);
  }

  private Ending ending(Stop stop, List<Variable> names) {
    int[] inner = box.inner(point.x);
    List<Integer> flat =
        Arrays.stream(point.free)
            .filter(i -> point.gradient[i] == 0 && point.diagonal[i] == 0)
            .limit(NewtonModel.MOST_DENSE)
            .filter(i -> around.isFlat(point.x, point.value, i))
            .boxed()
            .toList();
    Supplier<Inverse> inverse =
        () -> {
          if (stop != Stop.MINIMUM) {
            throw new IllegalStateException(
                stop == Stop.KINK
                    ? "the minimum lies on a kink"
                    : "the search did not converge to a smooth minimum");
          }
          return new InverseHessian(objective, point, inner, judge.sizes(point), names);
        };
    return new Ending(
        point.x,
        point.value,
        point.wholeGradient,
        stop,
        monitor.iterations(),
        inner,
        inverse,
        flat);
  }

  /** Moves to a better point, or says why not. */
  private @Nullable Stop iterate() {
    if (judge.isUnbounded(point)) {
      return Stop.UNBOUNDED;
    }
    if (judge.runsAway(point)) {
      return Stop.RUNAWAY;
    }
    if (!falling && judge.isStationary(point) && !model.curvesDown()) {
      return lookAround(Stop.MINIMUM);
    }
    for (int refusals = 0; idleSteps < PATIENCE; refusals++) {
      Step step = model.steps.within(radius);
      boolean isFull = step.isFull() && step.length() > 0;
      if (isFull && judge.isNegligible(point, step.change()) && !model.curvesDown()) {
        return lookAround(Stop.MINIMUM);
      }
      if (!step.leaves(point.x)) {
        break;
      }
      monitor.beforeMove();
      double value = objective.landscape.value(step.to());
      sawMinusInfinity |= value == Double.NEGATIVE_INFINITY;
      double noise = Surroundings.ROUNDING * Math.abs(point.value);
      double agreement = step.agreement(point.value - value, noise);
      Point next = agreement > Step.ACCEPTABLE ? objective.at(step.to(), point.diagonal) : null;
      if (next != null && next.isFinite()) {
        radius = step.nextRadius(radius, agreement);
        noteProgress(
            value < lowestValue - noise,
            isFull,
            refusals == 0 && agreement > 0.75,
            step.predictedFall());
        moveTo(next);
        return refusals > 0 && radius < CRAMPED * reach() ? followKink(false) : null;
      }
      radius = Math.min(radius, step.length()) / 4;
    }
    return settle();
  }

  /** Judges a point from which no step helps. */
  private @Nullable Stop settle() {
    // A way down that starts on a bound may lead out of the box, so there the neighbours decide.
    boolean isCornered = box.inner(point.x).length < point.free.length;
    if ((judge.isStationary(point)
            || judge.isWithinNoise(point, model.steps.within(reach()).change()))
        && (isCornered || !model.curvesDown())) {
      return lookAround(Stop.MINIMUM);
    }
    return sawMinusInfinity ? lookAround(Stop.UNBOUNDED) : followKink(true);
  }

  private @Nullable Stop followKink(boolean isStalled) {
    Kinks kinks = new Kinks(around, point.x);
    if (point.x.length > Kinks.MOST_VARIABLES || !kinks.isAtOne()) {
      return isStalled ? lookAround(Stop.STALLED) : null;
    }
    double before = point.value;
    boolean isMinimum;
    try {
      isMinimum = kinks.descend();
    } finally {
      Point end = objective.at(kinks.point(), point.diagonal);
      point =
          end.isFinite() && end.value <= before + 1e-12 * Math.abs(before) + Double.MIN_NORMAL
              ? end
              : point;
    }
    startAfresh();
    if (isMinimum) {
      return lookAround(new Kinks(around, point.x).isAtOne() ? Stop.KINK : null);
    }
    return point.value < before - 1e-10 * Math.abs(before) ? null : lookAround(Stop.STALLED);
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
  private @Nullable Stop lookAround(@Nullable Stop verdict) {
    if (verdict != Stop.KINK && judge.isLostInAValley(point)) {
      return Stop.RUNAWAY;
    }
    double[] lower =
        around.lowerNeighbour(
            point.x,
            point.value - 1e-12 * Math.abs(point.value),
            model.softestDirection(),
            Math.min(point.x.length, NewtonModel.MOST_DENSE));
    if (lower == null) {
      boolean isHidden =
          hiddenAtStart > 0 && hiddenAtStart == model.flatDirections() && judge.wasQuadratic(point);
      return verdict == Stop.MINIMUM && isHidden ? Stop.ILL_CONDITIONED : verdict;
    }
    Point next = objective.at(lower, point.diagonal);
    if (!next.isFinite()) {
      return next.value == Double.NEGATIVE_INFINITY ? Stop.UNBOUNDED : Stop.STALLED;
    }
    monitor.beforeMove();
    point = next;
    startAfresh();
    monitor.moved(point.x, point.value);
    return null;
  }

  private void startAfresh() {
    Arrays.fill(scales, 0);
    lowestValue = Math.min(lowestValue, point.value);
    model = rescale(true);
    radius = FIRST_RADIUS * reach();
    idleSteps = 0;
  }

  private void moveTo(Point next) {
    boolean boundsHaveSettled = Arrays.equals(point.free, next.free);
    point = next;
    lowestValue = Math.min(lowestValue, next.value);
    model = rescale(boundsHaveSettled);
    monitor.moved(point.x, point.value);
  }

  private NewtonModel rescale(boolean boundsHaveSettled) {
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
    return new NewtonModel(point, scales.clone(), box, monitor, boundsHaveSettled);
  }

  /** The scaled length of a step that changes every free variable by its own size. */
  private double reach() {
    return Vectors.norm(point.ofFree(Vectors.times(judge.sizes(point), scales)));
  }
}
