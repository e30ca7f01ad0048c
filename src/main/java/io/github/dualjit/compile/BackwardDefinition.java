package io.github.dualjit.compile;

import io.github.dualjit.derive.BadFactors;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.math.Reals;
import io.github.dualjit.op.Op;
import io.github.dualjit.runtime.ArrayPool;
import io.github.dualjit.runtime.Pool;

/**
 * Computes a row of the definition's first derivatives in at most four sweeps back, however many of
 * its entries are not finite. An entry is finite exactly where the definition's is; if many are
 * not, one may be NaN in place of an infinity, or the other way round.
 */
final class BackwardDefinition {
  static final int MOST_SWEEPS = 4;

  /** Up to this many entries get a forward sweep each. */
  static final int FEW_ENTRIES = 16;

  /** Up to this many variables, a sweep for each is cheap enough to tell NaN from infinity. */
  static final int FEW_VARIABLES = 64;

  /** What rounding leaves of marks that cancel does not grow in this proportion with them. */
  private static final double OTHER_SCALE = 1.2345678901234567;

  private static final double TOLERANCE = 1e-4;

  // The arrays of a call, after that of the choices.
  private static final int MULTIPLIED = 1;
  private static final int CUT = 2;
  private static final int MARKS = 3;
  private static final int OTHER_MARKS = 4;

  /** A model's code, in either form. */
  interface Sweeps {
    /** Fills a gradient of zeros by the rule of {@link BadFactors}. */
    void back(Object x, Object choices, Object gradient, Object parameters);

    /** One entry, by a masked forward sweep. */
    double partial(int row, int variable, Object x, Object weights, Object parameters);
  }

  private final Sweeps sweeps;
  private final int variables;
  private final int fewEntries;
  private final ArrayPool arrays;

  BackwardDefinition(Sweeps sweeps, Backends backends, int variables, int outputs) {
    this.sweeps = sweeps;
    this.variables = variables;
    fewEntries = backends.tuning().slowPath() == Tuning.SlowPath.BACKWARD ? 0 : FEW_ENTRIES;
    int n = variables;
    arrays =
        new ArrayPool(backends.settings().isSingle(), BadFactors.WEIGHTS + outputs, n, n, n, n);
  }

  /** An emulated format has too few numbers for marks, and ldexp has no factor that always fits. */
  static boolean suits(Builder model) {
    boolean scales = false;
    for (Op op : model.graph().operations()) {
      scales |= op.scaling() != null;
    }
    return !scales && model.arithmetic().rounding() == null;
  }

  /**
   * Replaces the entries of one row of a matrix that are not finite.
   *
   * @param weights those of the outputs, or an empty array for the output of this row alone
   */
  void redo(Object x, Object weights, Object matrix, int row, Object parameters) {
    Pool.Lease<Object[]> lease = arrays.lease();
    try {
      Object[] own = lease.item();
      Reals.clear(own[0]);
      if (Reals.length(weights) == 0) {
        Reals.set(own[0], BadFactors.WEIGHTS + row, 1);
      } else {
        Reals.copy(weights, 0, own[0], BadFactors.WEIGHTS, Reals.length(weights));
      }
      sweep(x, parameters, own, MULTIPLIED, 0, 1);
      boolean areFew = Reals.countNotFinite(own[MULTIPLIED], 0, variables) <= fewEntries;
      if (!areFew) {
        sweep(x, parameters, own, CUT, 0, 1);
        sweep(x, parameters, own, MARKS, 1, 0);
        sweep(x, parameters, own, OTHER_MARKS, OTHER_SCALE, 0);
      }
      for (int i = 0, entry = row * variables; i < variables; i++, entry++) {
        if (Double.isFinite(Reals.get(matrix, entry))) {
          continue;
        }
        double partial = Reals.get(own[MULTIPLIED], i);
        if (!Double.isFinite(partial)) {
          double mark = Reals.get(own[MARKS], i);
          double other = Reals.get(own[OTHER_MARKS], i);
          if (areFew || Math.abs(other / mark - OTHER_SCALE) > TOLERANCE) {
            partial = sweeps.partial(row, i, x, weights, parameters);
          } else if (mark == 0 && other == 0) {
            partial = Reals.get(own[CUT], i);
          }
        }
        Reals.set(matrix, entry, partial);
      }
    } finally {
      lease.release();
    }
  }

  private void sweep(
      Object x, Object parameters, Object[] own, int into, double marks, double weights) {
    Reals.set(own[0], BadFactors.MARK_SCALE, marks);
    Reals.set(own[0], BadFactors.WEIGHT_SCALE, weights);
    Reals.set(own[0], BadFactors.MULTIPLIES, into == MULTIPLIED ? 1 : 0);
    Reals.clear(own[into]);
    sweeps.back(x, own[0], own[into], parameters);
  }
}
