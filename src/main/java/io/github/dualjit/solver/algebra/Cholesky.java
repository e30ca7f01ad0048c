package io.github.dualjit.solver.algebra;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The factor of a dense positive definite matrix. */
public final class Cholesky {
  private final double[][] rows;

  private Cholesky(double[][] rows) {
    this.rows = rows;
  }

  /**
   * Reads the lower triangle. Gives null if a pivot is not above that share of its diagonal entry.
   */
  public static @Nullable Cholesky of(double[][] matrix, double leastPivot) {
    double[][] rows = new double[matrix.length][];
    for (int i = 0; i < rows.length; i++) {
      double[] row = Arrays.copyOf(matrix[i], i + 1);
      substitute(rows, row, i);
      double pivot = row[i] - Vectors.dot(row, row, i);
      if (!(pivot > leastPivot * row[i] && pivot > 0)) {
        return null;
      }
      row[i] = Math.sqrt(pivot);
      rows[i] = row;
    }
    return new Cholesky(rows);
  }

  private static void substitute(double[][] rows, double[] vector, int count) {
    for (int i = 0; i < count; i++) {
      vector[i] = (vector[i] - Vectors.dot(rows[i], vector, i)) / rows[i][i];
    }
  }

  public double[] solve(double[] right) {
    double[] solution = right.clone();
    substitute(rows, solution, rows.length);
    for (int i = rows.length - 1; i >= 0; i--) {
      solution[i] /= rows[i][i];
      Vectors.addMultiple(solution, -solution[i], rows[i], i);
    }
    return solution;
  }
}
