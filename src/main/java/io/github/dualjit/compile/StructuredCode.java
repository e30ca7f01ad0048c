package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.CodeForm;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.sparse.SparseRoutines;
import io.github.dualjit.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The routines that one goal needs for a script, and the choice among them. */
final class StructuredCode {
  /** Up to this many scalar variables, a forward sweep has a partial for each. */
  private static final int MOST_UNROLLED_PARTIALS = 16;

  /** Up to this many, a recurrence runs quicker forward than forward and back. */
  private static final int MOST_QUICKER_FORWARD = 4;

  final Backends backends;

  /** What the kernel returns, and what its routines compute. */
  final Goal asked;

  final Goal goal;

  /** Whether the derivatives come from the written-out formula, and only its values from loops. */
  final boolean writesOut;

  /**
   * The sweeps that ordinary calls may use, among which the data decides. One that goes forward, or
   * is sparse, comes first.
   */
  final List<Sweep> sweeps;

  private final Binding model;
  private final Map<Sweep, RoutineCompilation> routines = new HashMap<>();

  StructuredCode(Backends backends, Binding binding, Goal asked, boolean isForDual) {
    this.backends = backends;
    this.asked = asked;
    // A sweep for each line of a dense matrix would solve every root again.
    boolean isMatrix = asked.kind() == Goal.Kind.HESSIAN || asked.kind() == Goal.Kind.JACOBIAN;
    goal = isMatrix && !isForDual && binding.holdsRoot() ? asked.asSparse() : asked;
    model = binding.withoutData();
    Strategy strategy = backends.settings().strategy();
    Goal.Kind kind = goal.kind();
    // Written out, ranges have sparse forward partials, which a sweep for each variable would lose.
    boolean isForward =
        isForDual
            || (strategy == Strategy.FORWARD && goal.first() != null && goal.first().isUnit());
    writesOut = !goal.sparse() && binding.isPlain() && (isForward || kind == Goal.Kind.HESSIAN);
    sweeps = new ArrayList<>();
    add(writesOut ? List.of(Sweep.VALUES) : choose(kind, strategy));
    SparseRoutines sparse = routine(sweeps.get(0)).sparse;
    if (sparse != null && (sparse.hasVertices() || !eliminates())) {
      add(colouredSweeps());
    }
  }

  private List<Sweep> colouredSweeps() {
    return goal.second() != null ? List.of(Sweep.CURVATURE) : List.of(Sweep.TANGENT, Sweep.ADJOINT);
  }

  private void add(List<Sweep> more) {
    for (Sweep sweep : more) {
      sweeps.add(sweep);
      routines.put(sweep, compile(sweep, new Budget(backends.settings().limits().nodes(), true)));
    }
  }

  private RoutineCompilation compile(Sweep sweep, Budget budget) {
    // The ordinary sweeps of a product list the outputs.
    boolean isWeighted = goal.weighted() && (sweep.isDefinition() || !goal.listsValues());
    return new RoutineCompilation(backends, model, sweep, isWeighted, budget);
  }

  /**
   * Whether a sparse matrix may be made of local derivatives, which an elimination neither rounds
   * nor widens.
   */
  boolean eliminates() {
    RoutineCompilation code = routine(sweeps.get(0));
    boolean rounds = !backends.settings().arithmetic().isNative();
    return !backends.tuning().colours()
        && !code.primal.graph().hasScaling()
        && !(rounds && Objects.requireNonNull(code.sparse).hasVertices());
  }

  private List<Sweep> choose(Goal.Kind kind, Strategy strategy) {
    CodeForm method = model.code();
    if (goal.sparse() && method != null && !method.isRegular()) {
      return colouredSweeps();
    }
    if (goal.sparse()) {
      return List.of(goal.second() != null ? Sweep.SPARSE_HESSIAN : Sweep.SPARSE_JACOBIAN);
    }
    Sweep forward = hasScalars(MOST_UNROLLED_PARTIALS) ? Sweep.PARTIALS : Sweep.TANGENT;
    // A sweep for each variable or seed would solve every root again.
    if (model.holdsRoot() && kind == Goal.Kind.GRADIENT && forward == Sweep.TANGENT) {
      return List.of(Sweep.GRADIENT);
    }
    if (model.holdsRoot()
        && kind == Goal.Kind.SEEDED
        && backends.settings().arithmetic().isNative()) {
      return List.of(Sweep.ADJOINT);
    }
    return switch (kind) {
      case VALUE -> List.of(Sweep.VALUES);
      case SEEDED, JACOBIAN_TIMES_VECTOR -> List.of(Sweep.TANGENT);
      case GRADIENT ->
          strategy == Strategy.AUTO && hasScalars(MOST_QUICKER_FORWARD) && definesSequences()
              ? List.of(forward, Sweep.GRADIENT)
              : List.of(strategy == Strategy.FORWARD ? forward : Sweep.GRADIENT);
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

  /** Whether the variables are declared as at most this many numbers. */
  private boolean hasScalars(int most) {
    CodeForm method = model.code();
    if (method != null) {
      return method.hasScalars && model.variableCount() <= most;
    }
    int count = 0;
    for (Statement.Declare input : model.declarations().values()) {
      if (input.role() == Statement.Role.VAR) {
        count += input.dimensions().isEmpty() ? 1 : most + 1;
      }
    }
    return model.isDeclared() && count <= most;
  }

  /** Whether the model defines arrays, and each has one subscript. */
  private boolean definesSequences() {
    CodeForm method = model.code();
    if (method != null) {
      return method.isRecurrence;
    }
    int rank = 0;
    for (Statement statement : Objects.requireNonNull(model.script()).statements()) {
      rank = Math.max(rank, statement instanceof Statement.NewArray array ? array.rank() : 0);
    }
    return rank == 1;
  }

  /** A definition is compiled when a call first needs it, and then serves every binding. */
  synchronized RoutineCompilation routine(Sweep sweep) {
    RoutineCompilation routine = routines.get(sweep);
    if (routine == null) {
      routine = compile(sweep, Budget.unlimited());
      routines.put(sweep, routine);
    }
    return routine;
  }
}
