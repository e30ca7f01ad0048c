package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.BoundRoutine;
import io.github.dualjit.runtime.Evaluator;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.runtime.Pool;
import org.jspecify.annotations.Nullable;

/**
 * Takes a script's derivatives from its written-out form, in which each entry of its data is a
 * parameter, and its values from its loops.
 */
final class WrittenOutEvaluator extends Pool<Object> implements Evaluator {
  private final KernelBase writtenOut;
  private final Binding binding;
  private final boolean single;
  private final @Nullable BoundRoutine values;
  private final boolean returnsOutput;
  private final boolean hasData;

  WrittenOutEvaluator(KernelBase writtenOut, BoundSweeps sweeps, Goal goal) {
    this.writtenOut = writtenOut;
    binding = sweeps.binding;
    single = sweeps.single;
    values = sweeps.code.sweeps.isEmpty() ? null : sweeps.bind(Sweep.VALUES);
    returnsOutput = !goal.listsValues();
    hasData = binding.isDeclared();
  }

  @Override
  protected Object create() {
    return Reals.copyOf(single, binding.writtenOutParameters());
  }

  @Override
  public double run(Object x, Object v, Object a, Object b, Object parameters) {
    double value;
    if (!hasData) {
      value = writtenOut.run(x, v, a, b, parameters);
    } else {
      Pool.Lease<Object> lease = lease();
      try {
        Reals.copy(parameters, 0, lease.item(), 0, Reals.length(parameters));
        value = writtenOut.run(x, v, a, b, lease.item());
      } finally {
        lease.release();
      }
    }
    return values == null ? value : values.run(x, v, a, b, parameters, returnsOutput);
  }
}
