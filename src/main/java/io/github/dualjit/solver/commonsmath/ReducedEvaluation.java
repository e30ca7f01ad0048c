package io.github.dualjit.solver.commonsmath;

import io.github.dualjit.solver.shared.Lazy;
import io.github.dualjit.solver.shared.Rows;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresProblem.Evaluation;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/** An evaluation of rotated rows whose statistics count the rows of the data. */
final class ReducedEvaluation implements Evaluation {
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
    return getCost() / Math.sqrt(rows.size());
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
    return isWhole ? jacobian.get() : reduced.getJacobian();
  }

  @Override
  public RealVector getResiduals() {
    return isWhole ? residuals.get() : reduced.getResiduals();
  }

  @Override
  public RealVector getPoint() {
    return reduced.getPoint();
  }
}
