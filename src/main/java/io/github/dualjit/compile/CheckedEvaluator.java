package io.github.dualjit.compile;

import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.Evaluator;
import io.github.dualjit.runtime.KernelBase;
import org.jspecify.annotations.Nullable;

/** Adds what the contract asks beyond a sweep: the sign of zeros, and the check. */
final class CheckedEvaluator implements Evaluator {
  private final Evaluator passes;
  private final @Nullable Definition definition;
  private final boolean usesFirstPort;
  private final boolean signsZeros;
  private final boolean alwaysRedoes;

  CheckedEvaluator(Passes passes, BoundSweeps sweeps, @Nullable Definition definition) {
    this.passes = passes;
    this.definition = definition;
    Backends backends = sweeps.code.backends;
    usesFirstPort = !sweeps.code.goal.listsValues();
    // A sweep back adds into +0.0, which leaves no negative zero.
    signsZeros = backends.settings().isMasked() && passes.isForward();
    alwaysRedoes = backends.tuning().slowPath().isAlways();
  }

  @Override
  public double run(Object x, Object v, Object a, Object b, Object parameters) {
    double value = passes.run(x, v, a, b, parameters);
    Object first = usesFirstPort ? a : KernelBase.UNUSED;
    if (alwaysRedoes && definition != null) {
      Reals.fill(first, Double.NaN);
      Reals.fill(b, Double.NaN);
    }
    boolean redoes =
        definition != null
            && !(Reals.areFinite(first, Reals.length(first))
                && Reals.areFinite(b, Reals.length(b)));
    if (definition != null && redoes) {
      definition.redo(x, v, a, b, parameters);
    }
    if (signsZeros || redoes) {
      Reals.makeZerosPositive(first);
      Reals.makeZerosPositive(b);
    }
    return value;
  }
}
