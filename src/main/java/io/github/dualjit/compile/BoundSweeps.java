package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.BoundRoutine;
import io.github.dualjit.runtime.Definition;
import io.github.dualjit.runtime.Evaluator;
import io.github.dualjit.runtime.Undefined;
import io.github.dualjit.tree.Interrupts;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A goal's routines under one binding. */
final class BoundSweeps implements MaskedSweeps {
  /** Partials take an array for each variable. Beyond this much memory, a sweep back is chosen. */
  private static final long MOST_FORWARD_BYTES = 8 << 20;

  /** About how many operations a loop's step takes. */
  private static final int STEP_WORK = 16;

  final StructuredCode code;
  final int variables;
  final int outputs;
  final boolean single;
  final @Nullable Executor executor;
  private final Binding binding;
  private final Map<Sweep, BoundRoutine> routines = new HashMap<>();

  BoundSweeps(StructuredCode code, Binding binding, @Nullable Executor executor) {
    this.code = code;
    this.binding = binding;
    this.executor = executor;
    variables = binding.variableCount();
    outputs = binding.outputCount();
    single = code.backends.settings().isSingle();
  }

  RoutineBinder binder(Sweep sweep) {
    return new RoutineBinder(code.routine(sweep), binding, single);
  }

  /** Binds a routine for ordinary calls, or refuses the memory that it would take. */
  BoundRoutine bind(Sweep sweep) {
    return binder(sweep).within(code.backends.settings().caps()).bind(executor, variables);
  }

  @Override
  public void run(
      Sweep sweep, Object x, Object vector, Object spare, Object result, Object parameters) {
    onDemand(sweep).run(x, vector, spare, result, parameters);
  }

  /** A gradient whose value is NaN if it needs the definition, and then has to be found again. */
  private record FoldedCheck(Evaluator gradient, BoundSweeps sweeps, Definition definition)
      implements Evaluator {
    @Override
    public double run(Object x, Object v, Object a, Object b, Object parameters) {
      double value = gradient.run(x, v, a, b, parameters);
      if (!Double.isNaN(value)) {
        return value;
      }
      if (!Reals.areFinite(a, Reals.length(a))) {
        definition.redo(x, v, a, b, parameters);
      }
      return sweeps.onDemand(Sweep.VALUES).run(x, v, b, b, parameters, true);
    }
  }

  private synchronized BoundRoutine onDemand(Sweep sweep) {
    BoundRoutine routine = routines.get(sweep);
    if (routine == null) {
      routine = Interrupts.uninterruptibly(() -> binder(sweep).bind(executor, variables));
      routines.put(sweep, routine);
    }
    return routine;
  }

  @Override
  public boolean goesBack() {
    return MaskedSweeps.canGoBack(code.routine(code.sweeps.get(0)).primal.values().builder);
  }

  @Override
  public long work() {
    return STEP_WORK * (binding.shape().steps() + 1);
  }

  private boolean favoursForward() {
    if (code.sweeps.get(0) == Sweep.TANGENT) {
      // A sweep back costs about two forward.
      return 2L * outputs >= variables;
    }
    return binder(Sweep.PARTIALS).bytes() <= MOST_FORWARD_BYTES;
  }

  /** That of a goal that is not sparse. */
  Evaluator evaluator(Signature signature) {
    return mayFail(dense(signature));
  }

  private Evaluator mayFail(Evaluator evaluator) {
    return binding.code() == null ? evaluator : Undefined.asNaN(evaluator);
  }

  private Evaluator dense(Signature signature) {
    Sweep sweep = code.sweeps.get(code.sweeps.size() > 1 && !favoursForward() ? 1 : 0);
    Passes passes = new Passes(this, sweep);
    if (sweep == Sweep.VALUES) {
      return passes;
    }
    boolean isChecked = code.routine(sweep).needsCheck() || passes.hasUnitVectors();
    // A sweep back adds into +0.0, which leaves no negative zero.
    CheckedEvaluator.Needs needs =
        sweep.isReverse() ? CheckedEvaluator.Needs.SCAN : CheckedEvaluator.Needs.SCAN_AND_SIGNS;
    if (code.routine(sweep).foldsCheck) {
      return new FoldedCheck(passes, this, definition(signature));
    }
    return new CheckedEvaluator(passes, code, isChecked ? definition(signature) : null, needs);
  }

  Evaluator evaluator(Signature signature, SparseBinding sparse) {
    return mayFail(
        new CheckedEvaluator(sparse.evaluator(this), code, definition(signature), sparse.needs()));
  }

  private Definition definition(Signature signature) {
    return new SweptDefinition(this, code.backends, signature, code.goal.weighted() ? outputs : 0);
  }
}
