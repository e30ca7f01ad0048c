package io.github.dualjit.solver.shared;

import io.github.dualjit.solver.algebra.Triangle;
import java.util.Arrays;

/**
 * Any number of rows in n unknowns, rotated into n + 1 rows with the same {@code J'J}, {@code J'r}
 * and {@code r'r}, which are all that a Gauss-Newton step depends on.
 *
 * <p>The result is the triangle of the QR factorization of {@code [J r]}.
 */
public final class ReducedRows implements Residuals {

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
    Triangle triangle = new Triangle(n + 1);
    rows.forEachBlock(x, triangle::absorb);
    return new Linearization(triangle.columns()[n], Arrays.copyOf(triangle.columns(), n));
  }
}
