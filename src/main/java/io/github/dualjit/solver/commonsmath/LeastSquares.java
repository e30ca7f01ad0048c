package io.github.dualjit.solver.commonsmath;

import io.github.dualjit.solver.shared.Linearization;
import io.github.dualjit.solver.shared.Residuals;
import io.github.dualjit.solver.shared.Stall;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresProblem.Evaluation;
import org.apache.commons.math3.fitting.leastsquares.ValueAndJacobianFunction;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.BlockRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.optim.ConvergenceChecker;
import org.apache.commons.math3.util.Pair;

/** Residuals as the model of a least-squares problem. */
final class LeastSquares implements ValueAndJacobianFunction {
  /** A builder's own limits are zero. */
  private static final int DEFAULT_LIMIT = 10_000;

  private final Residuals residuals;

  LeastSquares(Residuals residuals) {
    this.residuals = residuals;
  }

  static LeastSquaresBuilder builder(Residuals residuals, double[] start) {
    return configure(new LeastSquaresBuilder(), residuals, start)
        .target(new double[residuals.size()]);
  }

  /** Sets everything but the target. */
  static LeastSquaresBuilder configure(
      LeastSquaresBuilder builder, Residuals residuals, double[] start) {
    return builder
        .model(new LeastSquares(residuals))
        .start(residuals.checkedStart(start))
        .maxEvaluations(DEFAULT_LIMIT)
        .maxIterations(DEFAULT_LIMIT)
        .checker(new Stalled());
  }

  @Override
  public Pair<RealVector, RealMatrix> value(RealVector point) {
    Linearization result = residuals.linearize(point.toArray());
    return new Pair<>(new ArrayRealVector(result.values(), false), jacobian(result));
  }

  @Override
  public RealVector computeValue(double[] point) {
    return new ArrayRealVector(residuals.values(point), false);
  }

  @Override
  public RealMatrix computeJacobian(double[] point) {
    return jacobian(residuals.linearize(point));
  }

  /** In blocks, because an array for each of a million rows costs more than their derivatives. */
  private static RealMatrix jacobian(Linearization result) {
    double[][] columns = result.columns();
    RealMatrix matrix = new BlockRealMatrix(result.values().length, columns.length);
    for (int i = 0; i < columns.length; i++) {
      matrix.setColumn(i, columns[i]);
    }
    return matrix;
  }

  /** A builder has no checker of its own, and Gauss-Newton needs one. */
  static final class Stalled implements ConvergenceChecker<Evaluation> {
    @Override
    public boolean converged(int iteration, Evaluation before, Evaluation after) {
      RealVector from = before.getPoint();
      return Stall.isReached(
          before.getCost(),
          after.getCost(),
          from.toArray(),
          () -> before.getJacobian().operate(after.getPoint().subtract(from)).getNorm(),
          i -> before.getJacobian().getColumnVector(i).getNorm());
    }
  }
}
