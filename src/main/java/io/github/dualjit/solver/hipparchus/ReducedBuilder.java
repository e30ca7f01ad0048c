package io.github.dualjit.solver.hipparchus;

import io.github.dualjit.solver.shared.ReducedRows;
import io.github.dualjit.solver.shared.Rows;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.optim.ConvergenceChecker;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresAdapter;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresBuilder;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresProblem;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresProblem.Evaluation;
import org.jspecify.annotations.Nullable;

/** Builds a problem on rotated rows whose statistics still count the rows of the data. */
final class ReducedBuilder extends LeastSquaresBuilder {
  private final Rows rows;
  private final int reducedCount;

  private ReducedBuilder(Rows rows, int reducedCount) {
    this.rows = rows;
    this.reducedCount = reducedCount;
  }

  static LeastSquaresBuilder of(Rows rows, double[] start) {
    ReducedRows reduced = new ReducedRows(rows);
    return LeastSquares.configure(new ReducedBuilder(rows, reduced.size()), reduced, start);
  }

  @Override
  public LeastSquaresBuilder target(RealVector target) {
    throw new UnsupportedOperationException(
        "reduced rows take no target: subtract its column in the formula, as in a*x - y");
  }

  @Override
  public LeastSquaresBuilder weight(RealMatrix weight) {
    throw new UnsupportedOperationException(
        "reduced rows take no weights: divide the formula by a column, as in (a*x - y)/sigma");
  }

  /** Rotated residuals change sign and vanish at the solution, so a checker gets the true ones. */
  @Override
  public LeastSquaresBuilder checker(@Nullable ConvergenceChecker<Evaluation> checker) {
    if (checker == null || checker instanceof LeastSquares.Stalled) {
      return super.checker(checker);
    }
    return super.checker(
        (iteration, before, after) ->
            checker.converged(
                iteration,
                new ReducedEvaluation(before, rows, true),
                new ReducedEvaluation(after, rows, true)));
  }

  @Override
  public LeastSquaresProblem build() {
    super.target(new ArrayRealVector(reducedCount));
    return new LeastSquaresAdapter(super.build()) {
      @Override
      public Evaluation evaluate(RealVector point) {
        return new ReducedEvaluation(super.evaluate(point), rows, false);
      }
    };
  }
}
