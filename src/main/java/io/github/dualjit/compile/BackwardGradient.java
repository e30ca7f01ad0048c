package io.github.dualjit.compile;

import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.KernelBase;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The definition of a written-out model's gradient, where forward duals would be too large. */
final class BackwardGradient implements Definition, BackwardDefinition.Sweeps {
  private final KernelBase adjoint;
  private final Supplier<DirectionLoop> compileForward;
  private final BackwardDefinition definition;
  private @Nullable DirectionLoop forward;

  /** The forward sweep is compiled if a call needs it. */
  BackwardGradient(
      KernelBase adjoint,
      Supplier<DirectionLoop> compileForward,
      Backends backends,
      int variables) {
    this.adjoint = adjoint;
    this.compileForward = compileForward;
    definition = new BackwardDefinition(this, backends, variables, 1);
  }

  @Override
  public void redo(Object x, Object v, Object a, Object b, Object parameters) {
    // The fast path leaves out checks that its value stands for, so a finite entry may be wrong
    // too.
    Reals.fill(a, Double.NaN);
    definition.redo(x, KernelBase.UNUSED, a, 0, parameters);
    Reals.makeZerosPositive(a);
  }

  @Override
  public void back(Object x, Object choices, Object gradient, Object parameters) {
    adjoint.run(x, choices, gradient, gradient, parameters);
  }

  @Override
  public double partial(int row, int variable, Object x, Object weights, Object parameters) {
    return forward().partial(variable, x, parameters);
  }

  private synchronized DirectionLoop forward() {
    if (forward == null) {
      forward = compileForward.get();
    }
    return forward;
  }
}
