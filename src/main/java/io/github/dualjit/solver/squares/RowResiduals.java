package io.github.dualjit.solver.squares;

import io.github.dualjit.solver.shared.Rows;

/** One formula over columns of data. */
public final class RowResiduals implements Residuals {
  private final Rows rows;

  public RowResiduals(Rows rows) {
    this.rows = rows;
  }

  @Override
  public int count() {
    return rows.size();
  }

  @Override
  public double[] values(double[] x) {
    return rows.values(x);
  }

  @Override
  public Jacobian linearize(double[] x, Weighting weighting) {
    DenseJacobian.Builder builder = new DenseJacobian.Builder(x.length, weighting);
    rows.forEachBlock(x, builder::add);
    return builder.build();
  }

  @Override
  public boolean neverUse(int variable) {
    return false;
  }
}
