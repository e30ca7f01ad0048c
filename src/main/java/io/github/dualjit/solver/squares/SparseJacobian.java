package io.github.dualjit.solver.squares;

import io.github.dualjit.solver.algebra.SparseCholesky;
import io.github.dualjit.solver.algebra.SparseRows;
import io.github.dualjit.solver.algebra.Vectors;
import io.github.dualjit.solver.descent.Monitor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A Jacobian that is held as its entries. */
final class SparseJacobian extends Jacobian {
  /** What the Jacobians of one search share. */
  static final class Plan {
    final SparseRows pattern;

    /** Null where a factor would be too costly. */
    final @Nullable SparseCholesky cholesky;

    final Monitor monitor;

    /** That of the last step, which is the best guess for the next. */
    double damping;

    Plan(SparseRows pattern, @Nullable SparseCholesky cholesky, Monitor monitor) {
      this.pattern = pattern;
      this.cholesky = cholesky;
      this.monitor = monitor;
    }
  }

  private final Plan plan;
  private final double[] entries;

  /** Takes over the arrays. */
  static Jacobian weighing(Plan plan, double[] entries, double[] residuals, Weighting weighting) {
    SparseRows pattern = plan.pattern;
    double cost = weighting.cost(residuals, residuals.length);
    double[] factors = weighting.weigh(residuals, residuals.length);
    double[] squares = new double[pattern.columnCount];
    for (int row = 0; row < residuals.length; row++) {
      for (int entry = pattern.rowStarts[row]; entry < pattern.rowStarts[row + 1]; entry++) {
        entries[entry] *= factors == null ? 1 : factors[row];
        squares[pattern.columns[entry]] += entries[entry] * entries[entry];
      }
    }
    return new SparseJacobian(
        plan, entries, cost, residuals, Arrays.stream(squares).map(Math::sqrt).toArray());
  }

  private SparseJacobian(
      Plan plan, double[] entries, double cost, double[] residuals, double[] lengths) {
    super(
        cost,
        residuals,
        lengths,
        Vectors.scaled(2, plan.pattern.transposeTimes(entries, residuals)));
    this.plan = plan;
    this.entries = entries;
  }

  @Override
  double[] times(double[] vector) {
    return plan.pattern.times(entries, vector);
  }

  @Override
  Factored factor(double[] shortfall, int[] free, double[] scales) {
    double[] factors = new double[scales.length];
    for (int column : free) {
      factors[column] = 1 / scales[column];
    }
    double[] scaled = new double[entries.length];
    int[] columns = plan.pattern.columns;
    for (int entry = 0; entry < scaled.length; entry++) {
      scaled[entry] = entries[entry] * factors[columns[entry]];
    }
    return new NormalEquations(plan, scaled, shortfall, free);
  }
}
