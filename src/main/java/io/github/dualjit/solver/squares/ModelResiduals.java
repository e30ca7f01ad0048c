package io.github.dualjit.solver.squares;

import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.solver.algebra.SparseCholesky;
import io.github.dualjit.solver.algebra.SparseRows;
import io.github.dualjit.solver.algebra.Triangle;
import io.github.dualjit.solver.descent.Monitor;
import io.github.dualjit.solver.shared.BoundModel;
import io.github.dualjit.tree.Heap;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The outputs of a model. */
public final class ModelResiduals implements Residuals {
  /**
   * Past this many variables, a step comes from the sparse Jacobian, and not from its QR factor.
   */
  public static final int MOST_DENSE = 100;

  /** Up to here one sweep gives the dense Jacobian, which needs no pattern. */
  private static final int FEW = 16;

  private static final int MOST_DENSE_ENTRIES = 1_000_000;

  /**
   * A factorization may take this many products for each entry of the Jacobian, as would a long run
   * of conjugate gradients.
   */
  private static final double WORK_FOR_AN_ENTRY = 4000;

  /** A few factors and their pattern must fit the heap with room to spare. */
  private static final int HEAP_FOR_AN_ENTRY = 100;

  private final BoundModel model;
  private final Monitor monitor;
  private final ValueKernel values;
  private final JacobianKernel kernel;
  private final int[] rowStarts;
  private final int[] columns;
  private final SparseJacobian.@Nullable Plan plan;
  private @Nullable BitSet used;

  public ModelResiduals(BoundModel model, Monitor monitor) {
    this.model = model;
    this.monitor = monitor;
    int count = model.variableCount();
    values = model.value();
    kernel =
        count <= FEW && (long) count * model.outputCount() <= MOST_DENSE_ENTRIES
            ? model.jacobian()
            : model.sparseJacobian();
    rowStarts = kernel.layout().rowPointers();
    columns = kernel.layout().columnIndices();
    plan = count <= MOST_DENSE ? null : plan(new SparseRows(count, rowStarts, columns), monitor);
  }

  private static SparseJacobian.Plan plan(SparseRows pattern, Monitor monitor) {
    double mostWork = WORK_FOR_AN_ENTRY * pattern.columns.length + 1e9;
    return new SparseJacobian.Plan(
        pattern, SparseCholesky.plan(pattern, Heap.bytes() / HEAP_FOR_AN_ENTRY, mostWork), monitor);
  }

  @Override
  public int count() {
    return rowStarts.length - 1;
  }

  @Override
  public double[] values(double[] x) {
    double[] residuals = new double[count()];
    values.evaluate(x, residuals);
    return residuals;
  }

  @Override
  public Jacobian linearize(double[] x, Weighting weighting) {
    double[] residuals = new double[count()];
    double[] entries = new double[columns.length];
    kernel.evaluate(x, residuals, entries);
    return plan == null
        ? reduce(residuals, entries, weighting)
        : SparseJacobian.weighing(plan, entries, residuals, weighting);
  }

  private Jacobian reduce(double[] residuals, double[] entries, Weighting weighting) {
    int count = kernel.variableCount();
    DenseJacobian.Builder builder = new DenseJacobian.Builder(count, weighting);
    double[][] block = new double[count + 1][Math.min(Triangle.BLOCK, residuals.length)];
    for (int from = 0; from < residuals.length; from += Triangle.BLOCK) {
      monitor.check();
      int rows = Math.min(Triangle.BLOCK, residuals.length - from);
      for (double[] column : block) {
        Arrays.fill(column, 0);
      }
      System.arraycopy(residuals, from, block[count], 0, rows);
      for (int row = 0; row < rows; row++) {
        for (int entry = rowStarts[from + row]; entry < rowStarts[from + row + 1]; entry++) {
          block[columns[entry]][row] = entries[entry];
        }
      }
      builder.add(block, rows);
    }
    return builder.build();
  }

  @Override
  public boolean neverUse(int variable) {
    if (used == null) {
      used = new BitSet();
      Arrays.stream(model.sparseJacobian().layout().columnIndices()).forEach(used::set);
    }
    return !used.get(variable);
  }
}
