package io.github.dualjit.examples.spark;

import java.io.Serializable;
import java.util.Arrays;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.util.MathArrays;
import org.apache.commons.math3.util.Pair;

/** The sums {@code r'r}, {@code J'r} and {@code J'J} over some rows: all that a partition sends. */
final class NormalEquations implements Serializable {
  private static final long serialVersionUID = 1;

  /** A direction with less than this share of the largest curvature is lost in the sums' errors. */
  private static final double ROUNDING = 1e-14;

  private final double squares;
  private final double[] jtr;
  private final double[] jtj;

  NormalEquations(double squares, double[] jtr, double[] jtj) {
    this.squares = squares;
    this.jtr = jtr;
    this.jtj = jtj;
  }

  NormalEquations plus(NormalEquations other) {
    return new NormalEquations(
        squares + other.squares,
        MathArrays.ebeAdd(jtr, other.jtr),
        MathArrays.ebeAdd(jtj, other.jtj));
  }

  /** Finds n + 1 residuals and a Jacobian with these same sums, for any least-squares solver. */
  Pair<RealVector, RealMatrix> asResiduals() {
    int n = jtr.length;
    RealVector residuals = new ArrayRealVector(n + 1);
    RealMatrix jacobian = MatrixUtils.createRealMatrix(n + 1, n);
    if (!Double.isFinite(squares) || !Arrays.stream(jtj).allMatch(Double::isFinite)) {
      // The solver steps back from such a point, or fails if it is the start.
      residuals.setEntry(n, Math.sqrt(squares));
      return new Pair<>(residuals, jacobian.scalarAdd(Double.NaN));
    }

    // With columns of length 1, the rank does not depend on the variables' units.
    double[] lengths = new double[n];
    Arrays.setAll(lengths, i -> Math.sqrt(jtj[i * n + i]));
    double[] inverses = Arrays.stream(lengths).map(l -> l > 0 ? 1 / l : 0).toArray();
    RealMatrix scale = MatrixUtils.createRealDiagonalMatrix(inverses);
    double[][] rows = new double[n][];
    Arrays.setAll(rows, i -> Arrays.copyOfRange(jtj, i * n, (i + 1) * n));
    SingularValueDecomposition factors =
        new SingularValueDecomposition(
            scale.multiply(MatrixUtils.createRealMatrix(rows)).multiply(scale));

    RealVector slopes = scale.operate(new ArrayRealVector(jtr));
    double[] curvatures = factors.getSingularValues();
    for (int k = 0; k < n && curvatures[k] > ROUNDING * curvatures[0]; k++) {
      RealVector direction = factors.getV().getColumnVector(k);
      double root = Math.sqrt(curvatures[k]);
      jacobian.setRow(k, MathArrays.ebeMultiply(direction.mapMultiply(root).toArray(), lengths));
      residuals.setEntry(k, direction.dotProduct(slopes) / root);
    }
    residuals.setEntry(n, Math.sqrt(Math.max(0, squares - residuals.dotProduct(residuals))));
    return new Pair<>(residuals, jacobian);
  }
}
