package io.github.dualjit.examples.spark;

import java.io.Serializable;
import java.util.Arrays;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.util.MathArrays;
import org.apache.commons.math3.util.Pair;

/** The sums {@code r'r}, {@code J'r} and {@code J'J} over some rows: all that a partition sends. */
final class NormalEquations implements Serializable {
  private static final long serialVersionUID = 1;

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
    double[][] rows = new double[n][];
    Arrays.setAll(rows, i -> Arrays.copyOfRange(jtj, i * n, (i + 1) * n));
    CholeskyDecomposition factors =
        new CholeskyDecomposition(MatrixUtils.createRealMatrix(rows), 0, 0);

    RealVector explained = MatrixUtils.createRealVector(jtr);
    MatrixUtils.solveLowerTriangularSystem(factors.getL(), explained);
    double rest = Math.sqrt(Math.max(0, squares - explained.dotProduct(explained)));
    RealMatrix jacobian = MatrixUtils.createRealMatrix(n + 1, n);
    jacobian.setSubMatrix(factors.getLT().getData(), 0, 0);
    return new Pair<>(explained.append(rest), jacobian);
  }
}
