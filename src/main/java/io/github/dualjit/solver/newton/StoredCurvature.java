package io.github.dualjit.solver.newton;

import io.github.dualjit.solver.algebra.Vectors;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A Hessian that is held as a dense matrix. */
final class StoredCurvature implements Curvature {
  private final double[][] rows;
  private boolean isFinite = true;

  /** From the products with each unit vector. */
  StoredCurvature(int size, UnaryOperator<double[]> hessianTimes) {
    rows = new double[size][];
    for (int row = 0; row < size; row++) {
      rows[row] = hessianTimes.apply(Vectors.axis(size, row, 1));
      isFinite &= Vectors.zeroWhatIsNotFinite(rows[row]);
      for (int column = 0; column < row; column++) {
        rows[column][row] = rows[row][column];
      }
    }
  }

  @Override
  public double[] diagonal() {
    return IntStream.range(0, rows.length).mapToDouble(i -> rows[i][i]).toArray();
  }

  @Override
  public double[] times(double[] vector) {
    return Vectors.dots(rows, vector);
  }

  @Override
  public double[] absoluteTimes(double[] vector) {
    double[] product = new double[vector.length];
    for (int row = 0; row < rows.length; row++) {
      for (int column = 0; column < rows.length; column++) {
        product[row] += Math.abs(rows[row][column] * vector[column]);
      }
    }
    return product;
  }

  @Override
  public double[][] matrix(int[] variables) {
    return Arrays.stream(variables)
        .mapToObj(i -> Vectors.gather(rows[i], variables))
        .toArray(double[][]::new);
  }

  @Override
  public boolean isFinite() {
    return isFinite;
  }
}
