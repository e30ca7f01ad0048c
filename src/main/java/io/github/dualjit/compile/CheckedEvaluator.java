package io.github.dualjit.compile;

import io.github.dualjit.math.Adder;
import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.Evaluator;
import io.github.dualjit.runtime.KernelBase;
import org.jspecify.annotations.Nullable;

/** Adds what the contract asks beyond a sweep: the sign of zeros, and the check. */
final class CheckedEvaluator implements Evaluator {
  private final Evaluator passes;
  private final @Nullable Definition definition;
  private final Adder adder;
  private final boolean usesFirstPort;
  private final boolean signsZeros;
  private final boolean alwaysRedoes;
  private final boolean returnsCheck;

  /** What a sweep leaves undone. */
  enum Needs {
    /** A scan of its derivatives. */
    SCAN,
    /** That, and the sign of their zeros. */
    SCAN_AND_SIGNS,
    /** Only a look at what it returns, which is finite if they all are. */
    RESULT
  }

  CheckedEvaluator(
      Evaluator passes, StructuredCode code, @Nullable Definition definition, Needs needs) {
    this.passes = passes;
    this.definition = definition;
    Backends backends = code.backends;
    adder = backends.adder();
    usesFirstPort = !code.goal.listsValues();
    signsZeros = backends.settings().isMasked() && needs == Needs.SCAN_AND_SIGNS;
    returnsCheck = needs == Needs.RESULT && !backends.tuning().slowPath().isAlways();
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
    if (definition != null && !(returnsCheck ? Double.isFinite(value) : areFinite(first, b))) {
      definition.redo(x, v, a, b, parameters);
    } else if (signsZeros) {
      Reals.makeZerosPositive(first);
      Reals.makeZerosPositive(b);
    }
    return value;
  }

  /** If their sum overflows, it may wrongly say no. */
  private boolean areFinite(Object first, Object second) {
    return Double.isFinite(sum(first) + sum(second));
  }

  private double sum(Object array) {
    return array instanceof double[] doubles
        ? adder.sum(doubles, 0, doubles.length)
        : adder.sum((float[]) array, 0, Reals.length(array));
  }
}
