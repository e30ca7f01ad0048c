package io.github.dualjit.cli.fit;

import io.github.dualjit.solver.shared.Linearization;
import io.github.dualjit.solver.shared.ReducedRows;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.optim.nonlinear.vector.leastsquares.AbstractEvaluation;
import org.jspecify.annotations.Nullable;

/**
 * The residuals r and their Jacobian J at one point, rotated into one row more than there are
 * parameters. A rotation keeps the length of r + J*step for every step, so Levenberg-Marquardt
 * takes the steps that it would take on all the rows.
 */
final class Iterate extends AbstractEvaluation {
  private final double[] point;
  private final RealMatrix jacobian;
  private final RealVector shortfall;
  private final boolean finite;
  private @Nullable Sensitivity sensitivity;

  Iterate(ReducedRows residuals, double[] point) {
    super(residuals.size());
    this.point = point;
    Linearization reduced = residuals.linearize(point);
    jacobian = new Array2DRowRealMatrix(reduced.columns(), false).transpose();
    shortfall = new ArrayRealVector(reduced.values()).mapMultiply(-1); // Hipparchus: target - model
    finite = Double.isFinite(jacobian.getFrobeniusNorm() + shortfall.getNorm());
  }

  double[] point() {
    return point.clone();
  }

  boolean isFinite() {
    return finite;
  }

  /** The residual sum of squares. Infinite where anything is not finite, so the step is refused. */
  @Override
  public double getChiSquare() {
    return finite ? shortfall.dotProduct(shortfall) : Double.POSITIVE_INFINITY;
  }

  Sensitivity sensitivity() {
    if (sensitivity == null) {
      sensitivity = new Sensitivity(jacobian, shortfall);
    }
    return sensitivity;
  }

  @Override
  public RealMatrix getJacobian() {
    return jacobian;
  }

  @Override
  public RealVector getResiduals() {
    return shortfall;
  }

  @Override
  public RealVector getPoint() {
    return new ArrayRealVector(point);
  }
}
