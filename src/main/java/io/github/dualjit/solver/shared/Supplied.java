package io.github.dualjit.solver.shared;

import io.github.dualjit.expr.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An input that the solver supplies apart from the others, as it does time or an abscissa. */
final class Supplied {
  /** With that input among the variables. */
  final BoundModel model;

  /** The rest of the variables. */
  final List<Variable> others;

  /** Past the last variable if there is no such input. */
  private final int position;

  /** The name is that of a variable or a parameter, or null if nothing is supplied. */
  Supplied(BoundModel given, @Nullable String name) {
    model = name == null ? given : given.withVariable(name);
    position = name == null ? model.variableCount() : model.model().offsetOf(name);
    others = new ArrayList<>(model.model().variables());
    if (name != null) {
      others.remove(position);
    }
  }

  /** A new point for the model's kernels. */
  double[] point(double supplied, double[] rest, String role) {
    BoundModel.requireLength(role, rest, others);
    double[] point = Arrays.copyOf(rest, model.variableCount());
    if (position < point.length) {
      System.arraycopy(rest, position, point, position + 1, rest.length - position);
      point[position] = supplied;
    }
    return point;
  }

  /** Copies one row of partials, without that by the supplied input. */
  void copyOthers(double[] partials, int row, double[] result) {
    int start = row * model.variableCount();
    System.arraycopy(partials, start, result, 0, position);
    if (position < others.size()) {
      System.arraycopy(partials, start + position + 1, result, position, others.size() - position);
    }
  }
}
