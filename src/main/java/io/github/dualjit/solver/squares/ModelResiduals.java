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
import org.jspecify.annotations.Nullable;

/** The outputs of a model. */
public final class ModelResiduals implements Residuals {
  /**
   * Past this many variables, a step comes from the sparse Jacobian, and not from its QR factor.
   */
  public static final int MOST_DENSE = 100;

  /** Up to here one sweep gives the dense Jacobian, which needs no pattern. */
  private static final int FEW = 16;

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
  private final SparseRows pattern;
  private final SparseJacobian.@Nullable Plan plan;

  public ModelResiduals(BoundModel model, Monitor monitor) {
    this.model = model;
    this.monitor = monitor;
    int count = model.variableCount();
    values = model.value();
    kernel = count <= FEW ? model.jacobian() : model.sparseJacobian();
    pattern = new SparseRows(count, kernel.layout().rowPointers(), kernel.layout().columnIndices());
    plan =
        count <= MOST_DENSE
            ? null
            : new SparseJacobian.Plan(
                pattern,
                SparseCholesky.plan(
                    pattern,
                    Heap.bytes() / HEAP_FOR_AN_ENTRY,
                    WORK_FOR_AN_ENTRY * pattern.columns.length + 1e9),
                monitor);
  }

  @Override
  public int count() {
    return pattern.rowCount();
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
    double[] entries = new double[pattern.columns.length];
    kernel.evaluate(x, residuals, entries);
    return plan == null
        ? reduce(residuals, entries, weighting)
        : SparseJacobian.weighing(plan, entries, residuals, weighting);
  }

  private Jacobian reduce(double[] residuals, double[] entries, Weighting weighting) {
    int count = pattern.columnCount;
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
        for (int entry = pattern.rowStarts[from + row];
            entry < pattern.rowStarts[from + row + 1];
            entry++) {
          block[pattern.columns[entry]][row] = entries[entry];
        }
      }
      builder.add(block, rows);
    }
    return builder.build();
  }

  @Override
  public boolean neverUse(int variable) {
    return pattern.columnCount > FEW
        ? pattern.columnLength(variable) == 0
        : Arrays.stream(model.sparseJacobian().layout().columnIndices())
            .noneMatch(column -> column == variable);
  }
}
