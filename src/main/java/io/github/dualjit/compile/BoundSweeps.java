package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.graph.Arithmetic;
import io.github.dualjit.runtime.BoundRoutine;
import io.github.dualjit.runtime.Evaluator;
import io.github.dualjit.tree.Interrupts;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A goal's routines under one binding. */
final class BoundSweeps {
  /** Partials take an array for each variable. Beyond this much memory, a sweep back is chosen. */
  private static final long MOST_FORWARD_BYTES = 8 << 20;

  final StructuredCode code;
  final Binding binding;
  final int variables;
  final int outputs;
  final boolean single;
  final Arithmetic arithmetic;

  private final @Nullable Executor executor;
  private final Map<Sweep, BoundRoutine> routines = new HashMap<>();

  BoundSweeps(StructuredCode code, Binding binding, @Nullable Executor executor) {
    this.code = code;
    this.binding = binding;
    this.executor = executor;
    variables = binding.variableCount();
    outputs = binding.outputCount();
    arithmetic = code.backends.settings().arithmetic();
    single = code.backends.settings().isSingle();
  }

  /** Binds a routine for ordinary calls, or refuses the memory that it would take. */
  BoundRoutine bind(Sweep sweep) {
    return new RoutineBinder(code.routine(sweep), binding, single)
        .within(code.backends.settings().caps())
        .bind(executor);
  }

  synchronized BoundRoutine definition(Sweep sweep) {
    BoundRoutine routine = routines.get(sweep);
    if (routine == null) {
      routine =
          Interrupts.uninterruptibly(
              () -> new RoutineBinder(code.routine(sweep), binding, single).bind(executor));
      routines.put(sweep, routine);
    }
    return routine;
  }

  private boolean favoursForward() {
    if (code.sweeps.get(0) == Sweep.TANGENT) {
      // A sweep back costs about two forward.
      return 2L * outputs >= variables;
    }
    return new RoutineBinder(code.routine(Sweep.PARTIALS), binding, single).bytes()
        <= MOST_FORWARD_BYTES;
  }

  Evaluator evaluator() {
    Sweep sweep = code.sweeps.get(code.sweeps.size() > 1 && !favoursForward() ? 1 : 0);
    Passes passes = new Passes(this, sweep);
    if (sweep == Sweep.VALUES) {
      return passes;
    }
    boolean isChecked = code.routine(sweep).needsCheck() || passes.hasUnitVectors();
    return new CheckedEvaluator(passes, this, isChecked ? new RoutineDefinition(this) : null);
  }
}
