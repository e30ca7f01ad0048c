package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.tree.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The routines that one goal needs for a script, and the choice among them. */
final class StructuredCode {
  /** Up to this many scalar variables, a forward sweep has a partial for each. */
  private static final int MOST_UNROLLED_PARTIALS = 16;

  final Backends backends;
  final Goal goal;

  /**
   * Whether the derivatives come from the written-out model, and only the values from a routine.
   */
  final boolean writesOut;

  /** The sweeps that ordinary calls may use. */
  final List<Sweep> sweeps;

  private final Binding model;
  private final Map<Sweep, RoutineCompilation> routines = new HashMap<>();

  StructuredCode(Backends backends, Binding binding, Goal goal, boolean isForDual) {
    this.backends = backends;
    this.goal = goal;
    model = binding.withoutData();
    Strategy strategy = backends.settings().strategy();
    Goal.Kind kind = goal.kind();
    // Written out, ranges have sparse forward partials, which a sweep for each variable would lose.
    boolean isForward =
        isForDual
            || (strategy == Strategy.FORWARD && goal.first() != null && goal.first().isUnit());
    writesOut = goal.sparse() || (binding.isPlain() && (isForward || kind == Goal.Kind.HESSIAN));
    sweeps =
        writesOut
            ? (goal.weighted() && !goal.listsValues() ? List.of() : List.of(Sweep.VALUES))
            : choose(kind, strategy);
    for (Sweep sweep : sweeps) {
      routines.put(
          sweep,
          new RoutineCompilation(
              backends, model, sweep, new Budget(backends.settings().limits().nodes(), true)));
    }
  }

  private List<Sweep> choose(Goal.Kind kind, Strategy strategy) {
    Sweep forward = hasFewScalars() ? Sweep.PARTIALS : Sweep.TANGENT;
    return switch (kind) {
      case VALUE -> List.of(Sweep.VALUES);
      case SEEDED, JACOBIAN_TIMES_VECTOR -> List.of(Sweep.TANGENT);
      case GRADIENT -> List.of(strategy == Strategy.FORWARD ? forward : Sweep.GRADIENT);
      case VECTOR_TIMES_JACOBIAN -> List.of(Sweep.ADJOINT);
      case JACOBIAN ->
          strategy == Strategy.REVERSE
              ? List.of(Sweep.ADJOINT)
              : strategy == Strategy.FORWARD || forward == Sweep.PARTIALS
                  ? List.of(forward)
                  : List.of(forward, Sweep.ADJOINT);
      case HESSIAN, HESSIAN_TIMES_VECTOR, LAGRANGIAN -> List.of(Sweep.CURVATURE);
    };
  }

  private boolean hasFewScalars() {
    int count = 0;
    for (Statement.Declare input : model.declarations().values()) {
      if (input.role() == Statement.Role.VAR) {
        count += input.dimensions().isEmpty() ? 1 : MOST_UNROLLED_PARTIALS + 1;
      }
    }
    return model.isDeclared() && count <= MOST_UNROLLED_PARTIALS;
  }

  /** A definition is compiled when a call first needs it, and then serves every binding. */
  synchronized RoutineCompilation routine(Sweep sweep) {
    RoutineCompilation routine = routines.get(sweep);
    if (routine == null) {
      routine = new RoutineCompilation(backends, model, sweep, Budget.unlimited());
      routines.put(sweep, routine);
    }
    return routine;
  }
}
