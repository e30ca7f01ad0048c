package io.github.dualjit.cli.fit;

import io.github.dualjit.solver.shared.ReducedRows;
import java.util.List;
import org.hipparchus.exception.LocalizedCoreFormats;
import org.hipparchus.exception.MathIllegalStateException;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealVector;
import org.hipparchus.optim.AbstractOptimizationProblem;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresProblem;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresProblem.Evaluation;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;

/**
 * Runs Levenberg-Marquardt, and judges for itself whether the end is a minimum: the optimizer also
 * returns normally when it is stuck.
 */
final class Fitter {
  private static final LevenbergMarquardtOptimizer OPTIMIZER =
      new LevenbergMarquardtOptimizer()
          .withCostRelativeTolerance(1e-15)
          .withParameterRelativeTolerance(1e-15)
          .withOrthoTolerance(1e-15);

  // Each of these three is a share of the residuals' length that a step could still remove.
  /** Below this, a step changes the sum of squares by no more than its rounding error. */
  private static final double UNSEEN = 1e-7;

  private static final double POLISHED = 1e-13;
  private static final double AT_MINIMUM = 1e-5;

  /** The residuals' own error, relative to the model's values. */
  private static final double ROUNDING = 16 * Math.ulp(1.0);

  private static final int MOST_RUNS = 5;
  private static final int PROBED_DECADES = 7;
  private static final int MOST_POLISHING_STEPS = 30;

  private final Problem problem;
  private final ReducedRows residuals;
  private final int mostIterations;
  private final Progress progress;
  private final double dataLength;
  private Iterate best;
  private int iterations;

  Fitter(Problem problem, int mostIterations, Progress progress) {
    this.problem = problem;
    this.mostIterations = mostIterations;
    this.progress = progress;
    StartCheck.requireUsableData(problem);
    residuals = problem.reducedResiduals();
    best = new Iterate(residuals, problem.start());
    if (!best.isFinite()) {
      throw StartCheck.notFinite(problem);
    }
    double[] left = problem.values(problem.weigh(problem.equation().left()), problem.start());
    StartCheck.requireSquarable(left);
    // A left side with parameters in it changes, so its size at the start says nothing.
    boolean fixed = problem.columns().containsAll(Equation.namesIn(problem.equation().left()));
    double length = new ArrayRealVector(left, false).getNorm();
    dataLength = fixed && Double.isFinite(length) ? length : 0;
  }

  Fit run() {
    // A new run forgets the old scaling and step bound, which frees some stalled fits.
    Stop stop = Stop.STALLED;
    for (int run = 0; run < MOST_RUNS && stop == Stop.STALLED; run++) {
      double before = best.getChiSquare();
      descend();
      polish();
      stop = verdict();
      if (best.getChiSquare() >= before) {
        break;
      }
    }
    return new Fit(problem, best, stop, iterations);
  }

  private void descend() {
    try {
      OPTIMIZER.optimize(new Descent());
    } catch (MathIllegalStateException stuck) {
      // It cannot meet its tolerances. The best point stands, and the verdict says what it is.
    }
  }

  private boolean isDoneAfter(Iterate accepted) {
    best = accepted;
    progress.show(++iterations, best.getChiSquare());
    return iterations >= mostIterations
        || best.sensitivity().removable() <= Math.max(UNSEEN * best.getCost(), noise() / 16);
  }

  /** The sum of squares is flat at a minimum, so the last digits must come from its slope. */
  private void polish() {
    for (int step = 0; step < MOST_POLISHING_STEPS && iterations < mostIterations; step++) {
      double removable = best.sensitivity().removable();
      if (removable <= POLISHED * best.getCost()) {
        return;
      }
      Iterate next = new Iterate(residuals, best.sensitivity().stepFrom(best.point()));
      if (next.getCost() > best.getCost() * (1 + POLISHED) + noise()
          || next.sensitivity().rank() < best.sensitivity().rank()
          || next.sensitivity().removable() > 0.9 * removable) {
        return;
      }
      best = next;
      progress.show(++iterations, best.getChiSquare());
    }
  }

  /** How long the residuals could be from rounding alone. */
  private double noise() {
    double scale = dataLength;
    double[] point = best.point();
    for (int j = 0; j < point.length; j++) {
      scale = Math.max(scale, Math.abs(point[j]) * best.sensitivity().effect(j));
    }
    return ROUNDING * scale;
  }

  private Stop verdict() {
    if (best.getCost() <= ROUNDING * dataLength) {
      return Stop.EXACT;
    }
    if (best.sensitivity().removable() > Math.max(AT_MINIMUM * best.getCost(), noise())) {
      return iterations >= mostIterations ? Stop.ITERATIONS : Stop.STALLED;
    }
    for (int j = 0; j < problem.parameters().size(); j++) {
      if (best.sensitivity().effect(j) == 0) {
        return Stop.FLAT;
      }
    }
    return hasHigherRankElsewhere() ? Stop.DEGENERATE : Stop.MINIMUM;
  }

  /**
   * In a*b*x the parameters are redundant everywhere, and a minimum is a true one. Where they are
   * redundant only here, as when a steep exponential meets the last row alone, it is a trap.
   */
  private boolean hasHigherRankElsewhere() {
    int rank = best.sensitivity().rank();
    int count = problem.parameters().size();
    for (int decade = 0; rank < count && decade < PROBED_DECADES; decade++) {
      for (double[] probe : List.of(best.point(), problem.start().clone())) {
        for (int j = 0; j < count; j++) {
          double factor =
              Math.pow(10, -decade) * (1 - 0.5 * (j + 1) / count); // unequal, to break ties
          probe[j] = probe[j] == 0 ? factor : probe[j] * factor;
        }
        Iterate there = new Iterate(residuals, probe);
        if (there.isFinite() && there.sensitivity().clearlyExceeds(rank)) {
          return true;
        }
      }
    }
    return false;
  }

  private final class Descent extends AbstractOptimizationProblem<Evaluation>
      implements LeastSquaresProblem {
    Descent() {
      super(
          Integer.MAX_VALUE,
          Integer.MAX_VALUE,
          (iteration, previous, accepted) -> isDoneAfter((Iterate) accepted));
    }

    @Override
    public RealVector getStart() {
      return best.getPoint();
    }

    @Override
    public int getObservationSize() {
      return getParameterSize() + 1;
    }

    @Override
    public int getParameterSize() {
      return problem.parameters().size();
    }

    @Override
    public Evaluation evaluate(RealVector point) {
      if (point.isNaN() || point.isInfinite()) { // the optimizer would try such steps for ever
        throw new MathIllegalStateException(LocalizedCoreFormats.NAN_NOT_ALLOWED);
      }
      return point.equals(best.getPoint()) ? best : new Iterate(residuals, point.toArray());
    }
  }
}
