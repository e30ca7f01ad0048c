package io.github.dualjit.solver.algebra;

import io.github.dualjit.graph.IntList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Factors {@code J'J + damping*I} as {@code L*D*L'}, for any entries in one pattern of J. */
public final class SparseCholesky {
  private final SparseRows matrix;
  private final int[] order;
  private final int[] placeOf;

  /** L below its diagonal, by columns, with each one's rows ascending. */
  private final int[][] rowsOf;

  private SparseCholesky(SparseRows matrix) {
    this.matrix = matrix;
    order = MinimumDegree.of(matrix);
    placeOf = new int[order.length];
    for (int place = 0; place < order.length; place++) {
      placeOf[order[place]] = place;
    }
    rowsOf = new int[order.length][];
  }

  /**
   * Finds the pattern of L, or gives null if it has more entries or takes more products than
   * allowed.
   */
  public static @Nullable SparseCholesky plan(
      SparseRows matrix, long mostEntries, double mostWork) {
    double work = 0;
    for (int row = 0; row < matrix.rowCount(); row++) {
      work += Math.pow(matrix.rowStarts[row + 1] - matrix.rowStarts[row], 2);
    }
    if (work > mostWork) {
      return null;
    }
    SparseCholesky plan = new SparseCholesky(matrix);
    int count = matrix.columnCount;
    int[] marks = IntList.filled(count, -1);
    int[] firstChild = IntList.filled(count, -1);
    int[] sibling = new int[count];
    long entries = 0;
    for (int j = 0; j < count; j++) {
      int[] rows = plan.rowsBelow(j, firstChild[j], sibling, marks);
      plan.rowsOf[j] = rows;
      if (rows.length > 0) {
        sibling[j] = firstChild[rows[0]];
        firstChild[rows[0]] = j;
      }
      entries += rows.length;
      work += (double) rows.length * rows.length / 2;
      if (entries > mostEntries || work > mostWork) {
        return null;
      }
    }
    return plan;
  }

  /** Those of J'J, and of the column's children in the elimination tree. */
  private int[] rowsBelow(int j, int firstChild, int[] sibling, int[] marks) {
    IntList found = new IntList();
    IntConsumer note =
        row -> {
          if (row > j && marks[row] != j) {
            marks[row] = j;
            found.add(row);
          }
        };
    for (int k = matrix.columnStarts[order[j]]; k < matrix.columnStarts[order[j] + 1]; k++) {
      int row = matrix.rowsByColumn[k];
      for (int entry = matrix.rowStarts[row]; entry < matrix.rowStarts[row + 1]; entry++) {
        note.accept(placeOf[matrix.columns[entry]]);
      }
    }
    for (int child = firstChild; child >= 0; child = sibling[child]) {
      Arrays.stream(rowsOf[child]).forEach(note);
    }
    int[] rows = found.toArray();
    Arrays.sort(rows);
    return rows;
  }

  /** The columns of J should have length 1 at most. The check runs now and then, and may throw. */
  public Factor factor(double[] entries, double damping, Runnable check) {
    int count = order.length;
    Factor factor = new Factor();
    double[] column = new double[count];
    // Each finished column waits in the list of the next column that it changes.
    int[] waiting = IntList.filled(count, -1);
    int[] behind = new int[count];
    int[] reached = new int[count];
    for (int j = 0; j < count; j++) {
      if (j % 256 == 0) {
        check.run();
      }
      addProducts(entries, j, column);
      for (int k = waiting[j], next; k >= 0; k = next) {
        next = behind[k];
        subtract(rowsOf[k], factor.lower[k], factor.pivots[k], reached[k]++, column);
        enlist(k, reached[k], waiting, behind);
      }
      // Rounding may take a pivot below the damping, where none belongs.
      double pivot = Math.max(column[j], 0) + damping;
      factor.pivots[j] = pivot;
      factor.lower[j] = new double[rowsOf[j].length];
      for (int k = 0; k < rowsOf[j].length; k++) {
        factor.lower[j][k] = column[rowsOf[j][k]] / pivot;
        column[rowsOf[j][k]] = 0;
      }
      enlist(j, 0, waiting, behind);
    }
    return factor;
  }

  /** Adds column j of J'J. What lands above the diagonal is never read again. */
  private void addProducts(double[] entries, int j, double[] column) {
    for (int k = matrix.columnStarts[order[j]]; k < matrix.columnStarts[order[j] + 1]; k++) {
      int row = matrix.rowsByColumn[k];
      double own = entries[matrix.entriesByColumn[k]];
      for (int entry = matrix.rowStarts[row]; entry < matrix.rowStarts[row + 1]; entry++) {
        column[placeOf[matrix.columns[entry]]] += own * entries[entry];
      }
    }
  }

  private static void subtract(
      int[] rows, double[] lower, double pivot, int from, double[] column) {
    double multiple = lower[from] * pivot;
    for (int k = from; k < rows.length; k++) {
      column[rows[k]] -= multiple * lower[k];
    }
  }

  private void enlist(int column, int reached, int[] waiting, int[] behind) {
    if (reached < rowsOf[column].length) {
      int next = rowsOf[column][reached];
      behind[column] = waiting[next];
      waiting[next] = column;
    }
  }

  /** One factorization. */
  public final class Factor {
    private final double[][] lower = new double[order.length][];
    private final double[] pivots = new double[order.length];

    private Factor() {}

    public double[] pivots() {
      return pivots.clone();
    }

    public double[] solve(double[] right) {
      double[] x = Vectors.gather(right, order);
      for (int j = 0; j < x.length; j++) {
        int[] rows = rowsOf[j];
        double[] entries = lower[j];
        double known = x[j];
        for (int k = 0; k < rows.length; k++) {
          x[rows[k]] -= entries[k] * known;
        }
      }
      for (int j = x.length - 1; j >= 0; j--) {
        int[] rows = rowsOf[j];
        double[] entries = lower[j];
        double sum = x[j] / pivots[j];
        for (int k = 0; k < rows.length; k++) {
          sum -= entries[k] * x[rows[k]];
        }
        x[j] = sum;
      }
      return Vectors.gather(x, placeOf);
    }
  }
}
