package io.github.dualjit.solver.hipparchus;

import io.github.dualjit.solver.shared.ReducedRows;
import io.github.dualjit.solver.shared.Rows;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresAdapter;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresBuilder;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresProblem;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresProblem.Evaluation;

/** Builds a problem on rotated rows whose statistics still count the rows of the data. */
final class ReducedBuilder extends LeastSquaresBuilder {
  private final int rowCount;
  private final int reducedCount;

  private ReducedBuilder(int rowCount, int reducedCount) {
    this.rowCount = rowCount;
    this.reducedCount = reducedCount;
  }

  static LeastSquaresBuilder of(Rows rows, double[] start) {
    ReducedRows reduced = new ReducedRows(rows);
    return LeastSquares.configure(new ReducedBuilder(rows.size(), reduced.size()), reduced, start);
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

  @Override
  public LeastSquaresProblem build() {
    super.target(new ArrayRealVector(reducedCount));
    return new LeastSquaresAdapter(super.build()) {
      @Override
      public Evaluation evaluate(RealVector point) {
        return new Recounted(super.evaluate(point), rowCount);
      }
    };
  }

  private record Recounted(Evaluation reduced, int rowCount) implements Evaluation {
    @Override
    public double getRMS() {
      return Math.sqrt(getReducedChiSquare(1));
    }

    /** The library's own definition, with its extra degree of freedom. */
    @Override
    public double getReducedChiSquare(int fittedCount) {
      return getChiSquare() / (rowCount - fittedCount + 1);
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
      return reduced.getJacobian();
    }

    @Override
    public RealVector getResiduals() {
      return reduced.getResiduals();
    }

    @Override
    public RealVector getPoint() {
      return reduced.getPoint();
    }
  }
}
