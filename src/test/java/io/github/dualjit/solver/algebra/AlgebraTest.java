package io.github.dualjit.solver.algebra;

import static org.junit.jupiter.api.Assertions.*;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.SingularValueDecomposition;
import org.junit.jupiter.api.Test;

class AlgebraTest {
  private static double[][] matrix(Random random, int rows, int columns, double density) {
    double[][] matrix = new double[rows][columns];
    for (double[] row : matrix) {
      Arrays.setAll(row, j -> random.nextDouble() < density ? random.nextGaussian() : 0);
    }
    return matrix;
  }

  @Property(seed = "161", tries = 200)
  void eigenvectorsAreOrthonormalAndScaledByTheMatrix(@ForAll long seed) {
    Random random = new Random(seed);
    int n = 1 + random.nextInt(20);
    double[][] matrix = matrix(random, n, n, random.nextDouble());
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < i; j++) {
        matrix[j][i] = matrix[i][j];
      }
    }
    Eigenvalues eigen =
        new Eigenvalues(Arrays.stream(matrix).map(double[]::clone).toArray(double[][]::new));
    for (int k = 0; k < n; k++) {
      assertArrayEquals(
          Vectors.scaled(eigen.values[k], eigen.vectors[k]),
          Vectors.dots(matrix, eigen.vectors[k]),
          1e-12);
      assertArrayEquals(
          Vectors.axis(n, k, 1), Vectors.dots(eigen.vectors, eigen.vectors[k]), 1e-13);
    }
  }

  @Property(seed = "162", tries = 200)
  void singularValuesAreThoseOfHipparchus(@ForAll long seed) {
    Random random = new Random(seed);
    int n = 1 + random.nextInt(12);
    double[][] columns = matrix(random, n, n + 1, random.nextDouble());
    double[] expected =
        new SingularValueDecomposition(MatrixUtils.createRealMatrix(columns)).getSingularValues();
    assertArrayEquals(
        Arrays.stream(expected).sorted().toArray(),
        Arrays.stream(new SingularValues(columns).values).sorted().toArray(),
        1e-12);
  }

  @Property(seed = "163", tries = 200)
  void theSparseFactorSolvesTheNormalEquations(@ForAll long seed) {
    Random random = new Random(seed);
    int n = 1 + random.nextInt(80);
    double[][] rows = matrix(random, 1 + random.nextInt(150), n, random.nextDouble(0.1));
    int crowded = random.nextInt(n);
    Arrays.stream(rows).forEach(row -> row[crowded] = seed % 2 == 0 ? 1 : 0);
    int[] starts = new int[rows.length + 1];
    for (int i = 0; i < rows.length; i++) {
      starts[i + 1] = starts[i] + (int) Arrays.stream(rows[i]).filter(entry -> entry != 0).count();
    }
    SparseRows pattern =
        new SparseRows(
            n,
            starts,
            Arrays.stream(rows)
                .flatMapToInt(row -> IntStream.range(0, n).filter(j -> row[j] != 0))
                .toArray());
    double[] entries =
        Arrays.stream(rows).flatMapToDouble(Arrays::stream).filter(entry -> entry != 0).toArray();
    double[] right = random.doubles(n).toArray();
    double[] x =
        SparseCholesky.plan(pattern, Long.MAX_VALUE, 1e99)
            .factor(entries, 0.1, () -> {})
            .solve(right);
    assertArrayEquals(
        right, Vectors.along(Vectors.combination(rows, Vectors.dots(rows, x), n), 0.1, x), 1e-10);
  }

  @Test
  void theOrderKeepsAnArrowFromFillingIn() {
    int n = 30;
    SparseRows arrow =
        new SparseRows(
            n + 1,
            IntStream.rangeClosed(0, n).map(row -> 2 * row).toArray(),
            IntStream.range(0, 2 * n).map(k -> k % 2 * (1 + k / 2)).toArray());
    assertNotNull(SparseCholesky.plan(arrow, n, 1e99));
    assertNull(SparseCholesky.plan(arrow, n - 1, 1e99));
  }
}
