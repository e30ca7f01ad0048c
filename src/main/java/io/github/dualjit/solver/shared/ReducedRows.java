package io.github.dualjit.solver.shared;

import java.util.Arrays;

/**
 * Any number of rows in n unknowns, rotated into n + 1 rows with the same {@code J'J}, {@code J'r}
 * and {@code r'r}, which are all that a Gauss-Newton step depends on.
 *
 * <p>The result is the triangle of the QR factorization of {@code [J r]}, updated block by block
 * while the block is in cache. The kernel's normal equations would be a little cheaper, but they
 * square the condition number.
 */
public final class ReducedRows implements Residuals {
  private static final int BLOCK = 512;

  private final Rows rows;

  /** Reduces the given rows. */
  public ReducedRows(Rows rows) {
    int order = rows.unknownCount();
    DenseMatrices.requireRoom("factor", order + 1, order, "give Jit.batch to a first-order solver");
    this.rows = rows;
  }

  @Override
  public int size() {
    return rows.unknownCount() + 1;
  }

  @Override
  public double[] checkedStart(double[] start) {
    return rows.checkedStart(start);
  }

  @Override
  public double[] values(double[] x) {
    return linearize(x).values();
  }

  @Override
  public Linearization linearize(double[] x) {
    int n = rows.unknownCount();
    int length = Math.min(BLOCK, rows.size());
    double[][] inputs = new double[rows.columns.length][length];
    double[][] block = new double[n + 1][length];
    double[][] partials = Arrays.copyOf(block, n);
    double[][] triangle = new double[n + 1][n + 1];
    for (int from = 0; from < rows.size(); ) {
      int count = Math.min(length, rows.size() - from);
      for (int i = 0; i < inputs.length; i++) {
        System.arraycopy(rows.columns[i], from, inputs[i], 0, count);
      }
      rows.kernel.evaluate(x, inputs, block[n], partials, 0, count);
      absorb(triangle, block, count);
      from += count;
    }
    return new Linearization(triangle[n], Arrays.copyOf(triangle, n));
  }

  /** Zeroes the block into the triangle by Householder reflections. Both are stored by column. */
  private static void absorb(double[][] triangle, double[][] block, int count) {
    for (int k = 0; k < block.length; k++) {
      double[] tail = block[k];
      double squares = dot(tail, tail, count);
      if (squares == 0) {
        continue;
      }
      double old = triangle[k][k];
      double diagonal = -Math.copySign(Math.sqrt(old * old + squares), old);
      double head = old - diagonal;
      triangle[k][k] = diagonal;
      for (int j = k + 1; j < block.length; j++) {
        double factor = (triangle[j][k] + dot(tail, block[j], count) / head) / diagonal;
        triangle[j][k] += factor * head;
        addMultiple(block[j], factor, tail, count);
      }
    }
  }

  /** Four sums, because one would wait for each addition. */
  private static double dot(double[] a, double[] b, int count) {
    double s0 = 0;
    double s1 = 0;
    double s2 = 0;
    double s3 = 0;
    int whole = count & ~3;
    for (int i = 0; i < whole; i += 4) {
      s0 += a[i] * b[i];
      s1 += a[i + 1] * b[i + 1];
      s2 += a[i + 2] * b[i + 2];
      s3 += a[i + 3] * b[i + 3];
    }
    for (int i = whole; i < count; i++) {
      s0 += a[i] * b[i];
    }
    return (s0 + s1) + (s2 + s3);
  }

  private static void addMultiple(double[] target, double factor, double[] source, int count) {
    for (int i = 0; i < count; i++) {
      target[i] += factor * source[i];
    }
  }
}
