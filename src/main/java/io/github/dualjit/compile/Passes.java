package io.github.dualjit.compile;

import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.ArrayPool;
import io.github.dualjit.runtime.BoundRoutine;
import io.github.dualjit.runtime.Evaluator;
import io.github.dualjit.runtime.Pool;

/**
 * Runs a sweep as often as a goal needs: once, or for each row or column of a matrix. It uses no
 * masks.
 */
final class Passes implements Evaluator {
  private final Goal goal;
  private final Sweep sweep;
  private final BoundRoutine routine;
  private final int variables;
  private final int outputs;
  private final ArrayPool vectors;

  Passes(BoundSweeps sweeps, Sweep sweep) {
    this.sweep = sweep;
    goal = sweeps.code.goal;
    routine = sweeps.bind(sweep);
    variables = sweeps.variables;
    outputs = sweeps.outputs;
    int seeds = sweep == Sweep.ADJOINT ? outputs : variables;
    vectors = new ArrayPool(sweeps.single, seeds, sweep == Sweep.TANGENT ? outputs : variables);
  }

  /** Whether it makes seeds of its own, whose zeros stand for structural ones. */
  boolean hasUnitVectors() {
    return switch (goal.kind()) {
      case GRADIENT, JACOBIAN -> sweep == Sweep.TANGENT || sweep == Sweep.ADJOINT;
      case HESSIAN -> true;
      default -> false;
    };
  }

  @Override
  public double run(Object x, Object v, Object a, Object b, Object parameters) {
    boolean returnsOutput =
        sweep == Sweep.VALUES
            ? outputs == 1 && Reals.length(a) == 0
            : !goal.listsValues() && sweep.listsValues();
    if (!hasUnitVectors() && goal.kind() != Goal.Kind.SEEDED) {
      return once(
          x, v, a, sweep == Sweep.PARTIALS && returnsOutput ? a : b, parameters, returnsOutput);
    }
    Pool.Lease<Object[]> lease = vectors.lease();
    try {
      Object[] lent = lease.item();
      return goal.kind() == Goal.Kind.SEEDED && sweep == Sweep.ADJOINT
          ? seedGradient(x, v, a, parameters, lent[0], lent[1])
          : repeat(x, v, a, b, parameters, lent[0], lent[1], returnsOutput);
    } finally {
      lease.release();
    }
  }

  double once(Object x, Object v, Object a, Object b, Object parameters, boolean returnsOutput) {
    if (sweep == Sweep.GRADIENT || sweep == Sweep.CURVATURE) {
      Reals.clear(a);
    }
    if (sweep == Sweep.ADJOINT || sweep == Sweep.CURVATURE) {
      Reals.clear(b);
    }
    return routine.run(x, v, a, b, parameters, returnsOutput);
  }

  /** All of a dual's partials, as the gradient of one sweep back times the seeds. */
  private double seedGradient(
      Object x, Object seeds, Object partials, Object parameters, Object weight, Object gradient) {
    Reals.set(weight, 0, 1);
    double value = once(x, weight, partials, gradient, parameters, true);
    int count = Reals.length(partials);
    for (int k = 0; k < count; k++) {
      double partial = 0;
      for (int i = 0; i < variables; i++) {
        partial += Reals.get(gradient, i) * Reals.get(seeds, i * count + k);
      }
      Reals.set(partials, k, partial);
    }
    return value;
  }

  private double repeat(
      Object x,
      Object v,
      Object a,
      Object b,
      Object parameters,
      Object seeds,
      Object line,
      boolean returnsOutput) {
    Object matrix = returnsOutput ? a : b;
    boolean isSeeded = goal.kind() == Goal.Kind.SEEDED;
    int count = isSeeded ? Reals.length(matrix) : Reals.length(seeds);
    Reals.clear(seeds);
    double value = count == 0 ? once(x, seeds, a, line, parameters, returnsOutput) : 0;
    for (int k = 0; k < count; k++) {
      if (isSeeded) {
        Reals.gather(v, k, count, seeds);
      } else {
        Reals.set(seeds, Math.max(0, k - 1), 0);
        Reals.set(seeds, k, 1);
      }
      value = once(x, seeds, a, line, parameters, returnsOutput);
      if (sweep == Sweep.TANGENT) {
        Reals.scatter(line, outputs, matrix, k, count);
      } else if (sweep == Sweep.ADJOINT) {
        Reals.copy(line, 0, matrix, k * variables, variables);
      } else {
        // One triangle fills both, so that the matrix is exactly symmetric.
        Reals.copy(line, 0, matrix, k * variables, k + 1);
        Reals.scatter(line, k, matrix, k, variables);
      }
    }
    return value;
  }
}
