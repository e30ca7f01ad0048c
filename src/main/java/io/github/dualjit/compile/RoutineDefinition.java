package io.github.dualjit.compile;

import io.github.dualjit.binding.WrittenOut;
import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.graph.Builder;
import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.ArrayPool;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.runtime.Pool;
import io.github.dualjit.tree.Interrupts;
import org.jspecify.annotations.Nullable;

/**
 * Computes again, by masked forward sweeps, the derivatives of a script that are not finite: one
 * sweep for each variable that has such a partial, and for each such entry of a Hessian. Many first
 * derivatives go to a {@link BackwardDefinition}.
 */
final class RoutineDefinition implements Definition, BackwardDefinition.Sweeps {
  /** With more such entries, a formula with ranges is quicker written out. */
  private static final int MOST_SWEEPS = 16;

  private final BoundSweeps sweeps;
  private final Goal.Kind kind;
  private final int variables;
  private final int outputs;
  private final ArrayPool vectors;
  private final @Nullable BackwardDefinition backward;
  private volatile @Nullable Definition writtenOut;

  RoutineDefinition(BoundSweeps sweeps) {
    this.sweeps = sweeps;
    kind = sweeps.code.goal.kind();
    variables = sweeps.variables;
    outputs = sweeps.outputs;
    vectors =
        new ArrayPool(
            sweeps.single,
            sweeps.code.goal.second() == null ? variables : 2 * variables,
            outputs,
            1);
    Builder model = sweeps.code.routine(sweeps.code.sweeps.get(0)).primal.values().builder;
    boolean isFirstOrder =
        kind == Goal.Kind.GRADIENT
            || kind == Goal.Kind.JACOBIAN
            || kind == Goal.Kind.VECTOR_TIMES_JACOBIAN;
    backward =
        isFirstOrder && outputs > 0 && BackwardDefinition.suits(model)
            ? new BackwardDefinition(this, sweeps.code.backends, variables, outputs)
            : null;
  }

  @Override
  public void redo(Object x, Object v, Object a, Object b, Object parameters) {
    if (kind == Goal.Kind.JACOBIAN_TIMES_VECTOR) {
      sweeps.definition(Sweep.MASKED_TANGENT).run(x, v, a, b, parameters);
      return;
    }
    Object matrix = kind == Goal.Kind.GRADIENT ? a : b;
    if (backward != null && isQuickerBack(matrix)) {
      Object weights = kind == Goal.Kind.VECTOR_TIMES_JACOBIAN ? v : KernelBase.UNUSED;
      for (int row = 0; row < rows(); row++) {
        if (Reals.countNotFinite(matrix, row * variables, variables) > 0) {
          backward.redo(x, weights, matrix, row, parameters);
        }
      }
      return;
    }
    if (backward == null
        && sweeps.binding.isPlain()
        && (long) countNotFinite(a) + countNotFinite(b) > MOST_SWEEPS) {
      writtenOut().redo(x, v, a, b, parameters);
      return;
    }
    Pool.Lease<Object[]> lease = vectors.lease();
    try {
      Object[] own = lease.item();
      Reals.clear(own[0]);
      switch (kind) {
        case SEEDED -> redoSeeded(x, v, a, parameters, own);
        case HESSIAN -> redoHessian(x, a, b, parameters, own);
        case HESSIAN_TIMES_VECTOR -> redoProduct(x, v, a, b, parameters, own);
        default -> redoColumns(x, v, matrix, parameters, own);
      }
    } finally {
      lease.release();
    }
  }

  private int rows() {
    return kind == Goal.Kind.JACOBIAN ? outputs : 1;
  }

  private boolean isQuickerBack(Object matrix) {
    if (sweeps.code.backends.tuning().slowPath() == Tuning.SlowPath.BACKWARD) {
      return true;
    }
    long badRows = 0;
    int widest = 0;
    for (int row = 0; row < rows(); row++) {
      int count = Reals.countNotFinite(matrix, row * variables, variables);
      badRows += count > 0 ? 1 : 0;
      widest = Math.max(widest, count);
    }
    return variables > BackwardDefinition.FEW_VARIABLES
        && widest
            > Math.max(BackwardDefinition.FEW_ENTRIES, BackwardDefinition.MOST_SWEEPS * badRows);
  }

  @Override
  public void back(Object x, Object choices, Object gradient, Object parameters) {
    // The sweep stores no outputs, so the first port is never written.
    sweeps.definition(Sweep.MASKED_ADJOINT).run(x, choices, gradient, gradient, parameters);
  }

  @Override
  public double partial(int row, int variable, Object x, Object weights, Object parameters) {
    Pool.Lease<Object[]> lease = vectors.lease();
    try {
      Object[] own = lease.item();
      Reals.clear(own[0]);
      along(Sweep.MASKED_TANGENT, variable, x, parameters, own);
      return Reals.length(weights) > 0 ? weighted(weights, own[1]) : Reals.get(own[1], row);
    } finally {
      lease.release();
    }
  }

  private static int countNotFinite(Object numbers) {
    return Reals.countNotFinite(numbers, 0, Reals.length(numbers));
  }

  private static boolean isFinite(Object numbers, int i) {
    return Double.isFinite(Reals.get(numbers, i));
  }

  private synchronized Definition writtenOut() {
    Definition known = writtenOut;
    if (known == null) {
      known = Interrupts.uninterruptibly(this::writeOut);
      writtenOut = known;
    }
    return known;
  }

  private Definition writeOut() {
    WrittenOut model = sweeps.binding.writeOut(sweeps.binding.caps());
    Signature signature = new Signature(sweeps.code.goal, variables, outputs, null);
    return SlowPath.ofTrees(sweeps.code.backends, new ModelLoader(model), signature);
  }

  private void redoSeeded(
      Object x, Object seeds, Object partials, Object parameters, Object[] own) {
    for (int k = 0; k < Reals.length(partials); k++) {
      if (!isFinite(partials, k)) {
        Reals.gather(seeds, k, Reals.length(partials), own[0]);
        sweeps.definition(Sweep.MASKED_TANGENT).run(x, own[0], own[2], own[1], parameters);
        Reals.set(partials, k, Reals.get(own[1], 0));
      }
    }
  }

  /** Redoes a gradient, a Jacobian, or the weighted sum of a Jacobian's rows. */
  private void redoColumns(
      Object x, Object weights, Object matrix, Object parameters, Object[] own) {
    int rows = rows();
    for (int column = 0; column < variables; column++) {
      boolean isFinite = true;
      for (int row = 0; row < rows; row++) {
        isFinite &= isFinite(matrix, row * variables + column);
      }
      if (isFinite) {
        continue;
      }
      along(Sweep.MASKED_TANGENT, column, x, parameters, own);
      if (kind == Goal.Kind.VECTOR_TIMES_JACOBIAN) {
        Reals.set(matrix, column, weighted(weights, own[1]));
      } else {
        Reals.scatter(own[1], rows, matrix, column, variables);
      }
    }
  }

  private double weighted(Object weights, Object partials) {
    Arithmetic arithmetic = sweeps.arithmetic;
    double total = 0;
    for (int i = 0; i < outputs; i++) {
      if (Reals.get(weights, i) != 0 && Reals.get(partials, i) != 0) {
        double term =
            arithmetic.round(arithmetic.round(Reals.get(weights, i)) * Reals.get(partials, i));
        total = arithmetic.round(total + term);
      }
    }
    return total;
  }

  private void redoProduct(
      Object x, Object v, Object gradient, Object product, Object parameters, Object[] own) {
    Reals.copy(v, 0, own[0], variables, variables);
    for (int i = 0; i < variables; i++) {
      if (!isFinite(gradient, i) || !isFinite(product, i)) {
        along(Sweep.MASKED_CURVATURE, i, x, parameters, own);
        Reals.set(gradient, i, Reals.get(own[2], 0));
        Reals.set(product, i, Reals.get(own[1], 0));
      }
    }
  }

  private void redoHessian(
      Object x, Object gradient, Object entries, Object parameters, Object[] own) {
    for (int row = 0; row < variables; row++) {
      for (int column = 0; column <= row; column++) {
        if (!isFinite(entries, row * variables + column)
            || (column == row && !isFinite(gradient, row))) {
          Reals.set(own[0], variables + column, 1);
          along(Sweep.MASKED_CURVATURE, row, x, parameters, own);
          Reals.set(own[0], variables + column, 0);
          Reals.set(gradient, row, Reals.get(own[2], 0));
          Reals.set(entries, row * variables + column, Reals.get(own[1], 0));
          Reals.set(entries, column * variables + row, Reals.get(own[1], 0));
        }
      }
    }
  }

  /**
   * Leaves the sweep's first port in the last of its own arrays, and its second in the middle one.
   */
  private void along(Sweep sweep, int variable, Object x, Object parameters, Object[] own) {
    Reals.set(own[0], variable, 1);
    sweeps.definition(sweep).run(x, own[0], own[2], own[1], parameters);
    Reals.set(own[0], variable, 0);
  }
}
