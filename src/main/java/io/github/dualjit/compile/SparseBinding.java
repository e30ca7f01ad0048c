package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.derive.EntryLimit;
import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.BoundRoutine;
import io.github.dualjit.runtime.Evaluator;
import io.github.dualjit.sparse.Elimination;
import io.github.dualjit.sparse.PatternTracer;
import io.github.dualjit.sparse.SparsePlan;
import io.github.dualjit.sparse.SparseRoutines;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Heap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a sparse routine the plan for one binding's sizes and index data. */
final class SparseBinding {
  /** An entry takes at least its column and its value. */
  private static final int ENTRY_BYTES = 8;

  final SparsePlan plan;
  private final RoutineCompilation compiled;
  private final @Nullable SparseRoutines routines;

  SparseBinding(StructuredCode code, Binding binding) {
    compiled = code.routine(code.sweeps.get(0));
    routines = compiled.sparse;
    Settings settings = code.backends.settings();
    Caps caps = settings.caps();

    // As in a written-out formula, the limit on nodes guards text that declares nothing.
    EntryLimit limit =
        new EntryLimit(
            code.goal.second() != null,
            binding.isDeclared() || binding.code() != null ? EntryLimit.UNCOUNTED : caps.nodes(),
            caps.memory(),
            ENTRY_BYTES + (settings.isSingle() ? 0 : Float.BYTES));
    plan =
        routines == null
            ? new SparsePlan(PatternTracer.of(Objects.requireNonNull(binding.code()), limit), limit)
            : planOf(routines, code, binding, limit);
  }

  private SparsePlan planOf(
      SparseRoutines sparse, StructuredCode code, Binding binding, EntryLimit limit) {
    Settings settings = code.backends.settings();
    RoutineBinder binder = new RoutineBinder(compiled, binding, settings.isSingle());
    try {
      long[] records = SparsePlan.newRecords(sparse, binder.sizes, settings.caps());
      binder
          .supply(sparse.records, records)
          .runOnce(Objects.requireNonNull(compiled.recording), null);
      return new SparsePlan(sparse, binder.sizes, records, binding, limit, code.eliminates());
    } catch (OutOfMemoryError e) {
      throw SparsePlan.refusal(
          sparse, binder.sizes, "more than is free of " + Heap.bytes() + " bytes; raise -Xmx");
    }
  }

  CheckedEvaluator.Needs needs() {
    if (plan.elimination == null || routines == null) {
      return CheckedEvaluator.Needs.SCAN_AND_SIGNS;
    }
    return routines.accumulates() ? CheckedEvaluator.Needs.SCAN : CheckedEvaluator.Needs.RESULT;
  }

  /** Computes the matrix without masks. */
  Evaluator evaluator(BoundSweeps sweeps) {
    Elimination elimination = plan.elimination;
    if (elimination == null || routines == null) {
      return new ColouredPasses(sweeps, plan.colouring());
    }
    BoundRoutine routine =
        sweeps
            .binder(compiled.sweep)
            .supply(routines.places, plan.places)
            .lengthen(routines.cells, elimination.cells())
            .within(sweeps.code.backends.settings().caps())
            .bind(sweeps.executor, plan.pattern.size())
            .then(elimination.on(compiled.sections.layout.numberOf(routines.cells)));
    boolean hasGradient = !sweeps.code.goal.listsValues();
    boolean accumulates = routines.accumulates();
    return new Evaluator() {
      @Override
      public double run(Object x, Object v, Object a, Object b, Object parameters) {
        if (hasGradient) {
          Reals.clear(a);
        }
        if (accumulates) {
          Reals.clear(b);
        }
        return routine.run(x, v, a, b, parameters);
      }
    };
  }
}
