package io.github.dualjit.solver.hipparchus;

import io.github.dualjit.solver.shared.Lazy;
import io.github.dualjit.solver.shared.Rows;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresProblem.Evaluation;
import org.hipparchus.optim.nonlinear.vector.leastsquares.SequentialGaussNewtonOptimizer;

/** An evaluation of rotated rows whose statistics count the rows of the data. */
final class ReducedEvaluation implements Evaluation {
  /** Enough frames to see past an optimum that wraps this evaluation. */
  private static final int CALLERS = 8;

  private final Evaluation reduced;
  private final Rows rows;
  private final boolean isWhole;
  private final Lazy<RealVector> residuals;
  private final Lazy<RealMatrix> jacobian;

  /** If {@code isWhole}, the residuals and the Jacobian are the data's, computed on first need. */
  ReducedEvaluation(Evaluation reduced, Rows rows, boolean isWhole) {
    this.reduced = reduced;
    this.rows = rows;
    this.isWhole = isWhole;
    LeastSquares whole = new LeastSquares(rows);
    double[] point = reduced.getPoint().toArray();
    residuals = new Lazy<>(() -> whole.computeValue(point).mapMultiplyToSelf(-1));
    jacobian = new Lazy<>(() -> whole.computeJacobian(point));
  }

  @Override
  public double getRMS() {
    return Math.sqrt(getReducedChiSquare(1));
  }

  /** The library's own definition, with its extra degree of freedom. */
  @Override
  public double getReducedChiSquare(int fittedCount) {
    return getChiSquare() / (rows.size() - fittedCount + 1);
  }

  @Override
  public double getChiSquare() {
    return reduced.getChiSquare();
  }

  @Override
  public double getCost() {
    return reduced.getCost();
  }

  @Override
  public RealMatrix getCovariances(double threshold) {
    return reduced.getCovariances(threshold);
  }

  @Override
  public RealVector getSigma(double threshold) {
    return reduced.getSigma(threshold);
  }

  @Override
  public RealMatrix getJacobian() {
    return isWhole || isBeingCombined() ? jacobian.get() : reduced.getJacobian();
  }

  @Override
  public RealVector getResiduals() {
    return isWhole || isBeingCombined() ? residuals.get() : reduced.getResiduals();
  }

  @Override
  public RealVector getPoint() {
    return reduced.getPoint();
  }

  /**
   * The sequential optimizer counts observations by the length of the residuals, in a nested class
   * that joins two evaluations into its result. Only the stack tells that call from a step's.
   */
  private static boolean isBeingCombined() {
    String nested = SequentialGaussNewtonOptimizer.class.getName() + "$";
    return StackWalker.getInstance()
        .walk(frames -> frames.limit(CALLERS).anyMatch(f -> f.getClassName().startsWith(nested)));
  }
}
