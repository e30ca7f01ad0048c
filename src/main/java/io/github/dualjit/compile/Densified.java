package io.github.dualjit.compile;

import io.github.dualjit.derive.Pattern;
import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.Evaluator;
import io.github.dualjit.runtime.Pool;

/** Computes a dense matrix as a sparse one, and spreads that out. */
final class Densified extends Pool<Object> implements Evaluator {
  private final Evaluator sparse;
  private final Pattern pattern;
  private final boolean isMirrored;
  private final boolean single;

  Densified(Evaluator sparse, Pattern pattern, boolean isMirrored, boolean single) {
    this.sparse = sparse;
    this.pattern = pattern;
    this.isMirrored = isMirrored;
    this.single = single;
  }

  @Override
  protected Object create() {
    return Reals.newArray(single, pattern.size());
  }

  @Override
  public double run(Object x, Object v, Object a, Object b, Object parameters) {
    Pool.Lease<Object> lease = lease();
    try {
      double value = sparse.run(x, v, a, lease.item(), parameters);
      spread(lease.item(), b);
      return value;
    } finally {
      lease.release();
    }
  }

  private void spread(Object entries, Object matrix) {
    int width = pattern.columnCount();
    Reals.clear(matrix);
    for (int row = 0; row < pattern.rowCount(); row++) {
      for (int entry = pattern.start(row); entry < pattern.start(row + 1); entry++) {
        Reals.set(matrix, row * width + pattern.column(entry), Reals.get(entries, entry));
        if (isMirrored) {
          Reals.set(matrix, pattern.column(entry) * width + row, Reals.get(entries, entry));
        }
      }
    }
  }
}
