package io.github.dualjit.solver.squares;

import io.github.dualjit.solver.Stop;
import io.github.dualjit.solver.algebra.Vectors;
import io.github.dualjit.solver.descent.BoundedSteps;
import io.github.dualjit.solver.descent.Box;
import io.github.dualjit.solver.descent.Ending;
import io.github.dualjit.solver.descent.Kinks;
import io.github.dualjit.solver.descent.Monitor;
import io.github.dualjit.solver.descent.Step;
import io.github.dualjit.solver.descent.Surroundings;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gauss-Newton steps within a trust region, in Moré's form: each variable is scaled by the greatest
 * length that its column has had.
 */
public final class LevenbergMarquardt {
  /** The first step may change the variables by this many times their size. */
  private static final double FIRST_RADIUS = 100;

  // These two are shares of the residuals' length that a step could still remove.
  /** Below this, a step changes the sum of squares by no more than its rounding error. */
  private static final double UNSEEN = 1e-7;

  private static final double POLISHED = 1e-13;

  /** Allows for ten steps without progress, or many more while the region grows. */
  private static final int PATIENCE = 200;

  private static final int MOST_STALLS = 5;
  private static final int MOST_POLISHING_STEPS = 30;

  private final Cost cost;
  private final Monitor monitor;
  private final Surroundings around;
  private final double[] start;
  private Iterate best;
  private int stalls;
  private List<Integer> idle = List.of();

  private LevenbergMarquardt(Cost cost, Iterate first, Monitor monitor) {
    this.cost = cost;
    this.monitor = monitor;
    start = first.x;
    best = first;
    around = new Surroundings(cost, cost.box(), monitor, start);
  }

  /**
   * Descends from a start in the box, or returns null if the cost or its gradient is not finite
   * there.
   */
  public static @Nullable Ending minimize(
      Residuals residuals, Weighting weighting, double[] x, Box box, Monitor monitor) {
    Cost cost = new Cost(residuals, weighting, box);
    Iterate first = cost.at(x);
    if (!first.jacobian.isFinite()) {
      return null;
    }
    LevenbergMarquardt method = new LevenbergMarquardt(cost, first, monitor);
    Stop stop = method.finish(monitor.run(method::round));
    Iterate end = method.best;
    double[] point = end.x;
    int[] inner = box.inner(point);
    return new Ending(
        point,
        end.cost(),
        end.jacobian.gradient,
        stop,
        monitor.iterations(),
        inner,
        () -> cost.inverse(point, inner),
        method.idle);
  }

  private Stop finish(Stop stop) {
    boolean mayBeSingular = stop == Stop.STALLED || stop == Stop.PLATEAU || stop == Stop.DEGENERATE;
    double[] minimum =
        mayBeSingular && start.length <= ModelResiduals.MOST_DENSE
            ? NewtonFinish.minimum(cost, best.x, start)
            : null;
    if (minimum == null) {
      return stop;
    }
    best = cost.at(minimum);
    idle = List.of();
    return Stop.MINIMUM;
  }

  private @Nullable Stop round() {
    double before = best.cost();
    descend();
    polish();
    return judge(before);
  }

  private void descend() {
    double[] scales = best.jacobian.evenScales();
    double size = Vectors.norm(Vectors.gather(Vectors.times(best.x, scales), best.free));
    double radius = size > 0 ? FIRST_RADIUS * size : 1e100;
    for (int idleSteps = 0; idleSteps < PATIENCE; ) {
      Jacobian jacobian = best.jacobian;
      Arrays.setAll(scales, j -> Math.max(scales[j], jacobian.lengths[j]));
      BoundedSteps steps =
          new BoundedSteps(
              best.x,
              cost.box(),
              jacobian,
              best.free,
              scales,
              jacobian.factor(jacobian.residuals, best.free, scales));
      double noise = Surroundings.ROUNDING * best.cost();
      for (int refusals = 0; ; refusals++) {
        Step step = steps.within(radius);
        if (!step.leaves(best.x) || (step.isFull() && isUnseen(step.predictedFall()))) {
          return;
        }
        monitor.beforeMove();
        Iterate next = cost.at(step.to());
        double fall = best.cost() - next.cost();
        double agreement = step.agreement(fall, noise);
        if (agreement > Step.ACCEPTABLE) {
          radius = step.nextRadius(step.isFull() ? step.length() : radius, agreement);
          idleSteps = fall > noise ? 0 : idleSteps + (refusals == 0 && !step.isFull() ? 1 : 20);
          moveTo(next);
          break;
        }
        // The parabola through what is known along the step says how far it should have gone.
        double slope = Vectors.dot(jacobian.gradient, step.change());
        double share = slope / (2 * (slope + fall));
        radius = Math.min(radius, step.length()) * (share > 0.1 ? Math.min(share, 0.5) : 0.1);
      }
    }
  }

  private boolean isUnseen(double fall) {
    return !(Math.sqrt(fall) > Math.max(UNSEEN * best.length(), best.noise() / 16));
  }

  /** The sum of squares is flat at a minimum, so the last digits must come from its slope. */
  private void polish() {
    for (int step = 0; step < MOST_POLISHING_STEPS && monitor.mayMove(); step++) {
      double removable = best.removable();
      if (removable <= POLISHED * best.length()) {
        return;
      }
      Iterate next = cost.at(best.target());
      if (!(next.length() <= best.length() * (1 + POLISHED) + Math.min(best.noise(), removable))
          || next.removable() > 0.9 * removable) {
        return;
      }
      moveTo(next);
    }
  }

  private void moveTo(Iterate next) {
    best = next;
    monitor.moved(next.x, next.cost());
  }

  /** Null if it is worth starting afresh, which forgets the scales and the radius. */
  private @Nullable Stop judge(double before) {
    Verdict verdict = verdict();
    if (verdict.isExact()) {
      return Stop.EXACT;
    }
    boolean isStationary = verdict.isStationary();
    if (!isStationary) {
      monitor.beforeMove();
    }
    // Exactly on a kink a slope is zero, which looks like a plateau.
    if (!isStationary || !verdict.ending().converged()) {
      Kinks kinks = new Kinks(around, best.x);
      boolean isAtAKink = start.length <= Kinks.MOST_VARIABLES && kinks.isAtOne();
      if (isAtAKink && follow(kinks)) {
        Verdict after = verdict();
        return lookAround(
            after,
            new Kinks(around, best.x).isAtOne()
                ? Stop.KINK
                : after.isStationary() ? after.ending() : Stop.STALLED);
      }
      if (++stalls < MOST_STALLS && best.cost() < before && (isAtAKink || !isStationary)) {
        return null;
      }
      if (isAtAKink || !(isStationary || verdict.isStoppedByRounding())) {
        return Stop.STALLED;
      }
    }
    idle = verdict.idleVariables();
    return lookAround(verdict, verdict.ending());
  }

  /** Confirms an ending, unless a neighbour is lower; then the descent starts afresh from there. */
  private @Nullable Stop lookAround(Verdict verdict, Stop ending) {
    double[] lower = verdict.lowerNeighbour();
    if (lower == null) {
      return ending;
    }
    Iterate next = cost.at(lower);
    if (!(next.cost() < best.cost())) {
      return Stop.STALLED;
    }
    monitor.beforeMove();
    idle = List.of();
    moveTo(next);
    return null;
  }

  private boolean follow(Kinks kinks) {
    try {
      return kinks.descend();
    } finally {
      Iterate end = cost.at(kinks.point());
      best = end.cost() <= best.cost() * (1 + 1e-12) ? end : best;
    }
  }

  private Verdict verdict() {
    return new Verdict(cost, around, monitor, start, best);
  }
}
