package io.github.dualjit.compile;

import io.github.dualjit.derive.BadFactors;
import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.ArrayPool;
import io.github.dualjit.runtime.Pool;

/**
 * Computes a row of the definition's first derivatives in at most four sweeps back, however many of
 * its entries are not finite. An entry is finite exactly where the definition's is; one that is not
 * may be NaN in place of an infinity, or the other way round.
 */
final class BackwardDefinition {
  static final int MOST_SWEEPS = 4;

  /** What rounding leaves of marks that cancel does not grow in this proportion with them. */
  private static final double OTHER_SCALE = 1.2345678901234567;

  private static final double TOLERANCE = 1e-4;

  private final BoundSweeps sweeps;
  private final ArrayPool arrays;

  BackwardDefinition(BoundSweeps sweeps) {
    this.sweeps = sweeps;
    int n = sweeps.variables;
    arrays = new ArrayPool(sweeps.single, BadFactors.WEIGHTS + sweeps.outputs, n, n, n, n);
  }

  /** Redoes what rounding leaves in doubt. */
  interface Exact {
    double partial(int row, int variable, Object x, Object weights, Object parameters);
  }

  /**
   * Replaces the entries of one row of a matrix that are not finite.
   *
   * @param weights those of the outputs, or an empty array for the output of this row alone
   */
  void redo(Object x, Object weights, Object matrix, int row, Object parameters, Exact exact) {
    Pool.Lease<Object[]> lease = arrays.lease();
    try {
      Object[] own = lease.item();
      Reals.clear(own[0]);
      if (Reals.length(weights) == 0) {
        Reals.set(own[0], BadFactors.WEIGHTS + row, 1);
      } else {
        Reals.copy(weights, 0, own[0], BadFactors.WEIGHTS, sweeps.outputs);
      }
      Object multiplied = sweep(x, parameters, own, 1, 0, 1);
      if (!Reals.areFinite(multiplied, sweeps.variables)) {
        sweep(x, parameters, own, 2, 0, 1);
        sweep(x, parameters, own, 3, 1, 0);
        sweep(x, parameters, own, 4, OTHER_SCALE, 0);
      }
      for (int i = 0, entry = row * sweeps.variables; i < sweeps.variables; i++, entry++) {
        if (!Double.isFinite(Reals.get(matrix, entry))) {
          double partial = Reals.get(multiplied, i);
          if (!Double.isFinite(partial)) {
            double mark = Reals.get(own[3], i);
            double other = Reals.get(own[4], i);
            if (mark == 0 && other == 0) {
              partial = Reals.get(own[2], i);
            } else if (Math.abs(other / mark - OTHER_SCALE) > TOLERANCE) {
              partial = exact.partial(row, i, x, weights, parameters);
            }
          }
          Reals.set(matrix, entry, partial);
        }
      }
    } finally {
      lease.release();
    }
  }

  /** The sweep into the first array multiplies by bad factors, and the others replace them. */
  private Object sweep(
      Object x, Object parameters, Object[] own, int into, double marks, double weights) {
    Reals.set(own[0], BadFactors.MARK_SCALE, marks);
    Reals.set(own[0], BadFactors.WEIGHT_SCALE, weights);
    Reals.set(own[0], BadFactors.MULTIPLIES, into == 1 ? 1 : 0);
    Reals.clear(own[into]);
    // The sweep stores no outputs, so the first port is never written.
    sweeps.definition(Sweep.MASKED_ADJOINT).run(x, own[0], own[into], own[into], parameters);
    return own[into];
  }
}
