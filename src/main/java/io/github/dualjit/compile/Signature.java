package io.github.dualjit.compile;

import io.github.dualjit.derive.Derivatives;
import io.github.dualjit.derive.Matrix;
import io.github.dualjit.derive.Pattern;
import io.github.dualjit.derive.Seeds;
import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.Port;
import io.github.dualjit.runtime.Argument;
import io.github.dualjit.runtime.BoundInputs;
import io.github.dualjit.runtime.GradientBase;
import io.github.dualjit.runtime.HessianBase;
import io.github.dualjit.runtime.HessianProductBase;
import io.github.dualjit.runtime.JacobianBase;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.runtime.LagrangianBase;
import io.github.dualjit.runtime.Plan;
import io.github.dualjit.runtime.ProductBase;
import io.github.dualjit.runtime.ValueBase;
import io.github.dualjit.schedule.Targets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arrays of a kernel: how long each is, and where in them the results go. */
final class Signature {
  final Goal goal;
  final int variables;
  final int outputs;
  final Pattern first;
  final Pattern second;

  /** The entries of the last derivative that are not structurally zero. */
  final Pattern structure;

  static Signature of(Goal goal, int variables, int outputs, @Nullable Derivatives derivatives) {
    Seeds last = goal.second() != null ? goal.second() : goal.first();
    if (derivatives == null || last == null) {
      return new Signature(goal, variables, outputs, null);
    }
    Matrix matrix = goal.second() != null ? derivatives.second() : derivatives.first();
    return new Signature(goal, variables, outputs, matrix.pattern(last.width(variables)));
  }

  /** Without a structure, the last derivative is taken to be full. */
  Signature(Goal goal, int variables, int outputs, @Nullable Pattern known) {
    this.goal = goal;
    this.variables = variables;
    this.outputs = outputs;
    int firstWidth = width(goal.first());
    int secondWidth = width(goal.second());
    boolean twice = goal.second() != null;
    structure =
        known != null
            ? known
            : Pattern.dense(
                twice ? firstWidth : goal.roots(outputs), twice ? secondWidth : firstWidth);
    first = goal.sparse() && !twice ? structure : Pattern.dense(goal.roots(outputs), firstWidth);
    second =
        goal.sparse() && twice ? structure : Pattern.dense(twice ? firstWidth : 0, secondWidth);
  }

  /** Refuses what no kernel could return, before any work is done. */
  static void checkPossible(Goal goal, int variables, int outputs) {
    Seeds last = goal.second() != null ? goal.second() : goal.first();
    if (last == null) {
      return;
    }
    String name = goal.second() != null ? "Hessian" : last.isUnit() ? "gradient" : "dual";
    if (!goal.weighted() && !goal.listsValues() && outputs != 1) {
      throw new IllegalArgumentException(
          ("a " + name + " needs a model with 1 output, but this one has " + outputs + "; use ")
              + (goal.second() != null ? "sparseLagrangian" : "jacobian"));
    }
    if (!last.isUnit() && (long) variables * last.directions() > Layouts.LONGEST_ARRAY) {
      throw new IllegalArgumentException(
          last.directions()
              + " seeds for each of "
              + variables
              + " variables are more than an array can hold");
    }
    long rows = goal.second() != null ? variables : goal.roots(outputs);
    if (!goal.sparse() && last.isUnit() && rows * variables > Layouts.LONGEST_ARRAY) {
      String matrix = goal.second() != null ? "Hessian" : "Jacobian";
      throw new IllegalArgumentException(
          ("a dense " + rows + " x " + variables + " " + matrix + " has " + rows * variables)
              + (" entries, more than an array can hold; use sparse" + matrix));
    }
  }

  private int width(@Nullable Seeds seeds) {
    return seeds == null ? 0 : seeds.width(variables);
  }

  /** What the kernel's {@code layout()} returns. */
  Pattern layout() {
    return goal.second() != null ? second : first;
  }

  /** Whether the second port holds both triangles of a Hessian. */
  boolean isMirrored() {
    return goal.kind() == Goal.Kind.HESSIAN && !goal.sparse();
  }

  /** Where the results go. The slow path leaves the values alone. */
  Targets targets(
      Results results, @Nullable Derivatives derivatives, int[] checked, boolean withValues) {
    List<Targets.Output> placed = new ArrayList<>();
    Graph graph = results.graph;
    if (withValues && goal.listsValues()) {
      placed.add(Layouts.list(Port.FIRST_OUTPUT, results.values));
    }
    if (derivatives != null) {
      placed.add(
          Layouts.place(graph, goal.firstPort(), derivatives.first(), results.first, first, false));
    }
    if (derivatives != null && goal.second() != null) {
      placed.add(
          Layouts.place(
              graph,
              Port.SECOND_OUTPUT,
              derivatives.second(),
              results.second,
              second,
              isMirrored()));
    }
    int result = withValues && !goal.listsValues() ? results.roots[0] : Graph.NONE;
    int[] values = goal.listsValues() ? results.values : results.roots;
    return new Targets(values, result, placed, checked);
  }

  /** The point, the vector and the two outputs. */
  List<Argument> arguments() {
    Argument x = new Argument("x", variables, "variable");
    Argument values =
        goal.listsValues() ? new Argument("values", outputs, "output") : Argument.ABSENT;
    Argument gradient = new Argument("gradient", variables, "variable");
    Argument vector = new Argument("vector", variables, "variable");
    Argument product = new Argument("product", variables, "variable");
    Argument entries = new Argument("entries", layout().size(), "entry of layout()");
    Argument none = Argument.ABSENT;
    return switch (goal.kind()) {
      case VALUE -> List.of(x, none, values, none);
      case GRADIENT -> List.of(x, none, gradient, none);
      case SEEDED ->
          List.of(
              x,
              new Argument("seeds", variables * first.columnCount(), "partial of each variable"),
              new Argument("partials", first.columnCount(), "partial"),
              none);
      case JACOBIAN -> List.of(x, none, values, entries);
      case JACOBIAN_TIMES_VECTOR ->
          List.of(x, vector, values, new Argument("product", outputs, "output"));
      case VECTOR_TIMES_JACOBIAN ->
          List.of(x, new Argument("vector", outputs, "output"), values, product);
      case HESSIAN -> List.of(x, none, gradient, entries);
      case HESSIAN_TIMES_VECTOR -> List.of(x, vector, gradient, product);
      case LAGRANGIAN -> List.of(x, new Argument("weights", outputs, "output"), gradient, entries);
    };
  }

  /** The kernel for a goal that interprets, and whose class a generated one extends. */
  static KernelBase base(Goal goal, Plan plan, BoundInputs inputs) {
    return switch (goal.kind()) {
      case VALUE -> new ValueBase(plan, inputs);
      case GRADIENT, SEEDED -> new GradientBase(plan, inputs);
      case JACOBIAN -> new JacobianBase(plan, inputs);
      case JACOBIAN_TIMES_VECTOR, VECTOR_TIMES_JACOBIAN -> new ProductBase(plan, inputs);
      case HESSIAN -> new HessianBase(plan, inputs);
      case HESSIAN_TIMES_VECTOR -> new HessianProductBase(plan, inputs);
      case LAGRANGIAN -> new LagrangianBase(plan, inputs);
    };
  }
}
