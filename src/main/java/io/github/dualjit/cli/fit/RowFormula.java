package io.github.dualjit.cli.fit;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.GradientKernel;
import java.util.List;
import java.util.stream.Stream;

/**
 * An expression of a problem, on one row at a time. Its inputs are the parameters, the columns and
 * the held names.
 */
final class RowFormula {
  private final Problem problem;
  private final double[][] columns;
  private final double[] held;
  private final List<Variable> names;
  private final GradientKernel kernel;
  private final double[] partials;

  RowFormula(Problem problem, Expr output) {
    this.problem = problem;
    columns = problem.columns().values().toArray(double[][]::new);
    held = problem.heldValues();
    Model model = problem.rowModel(output);
    names = Stream.concat(model.variables().stream(), model.parameters().stream()).toList();
    kernel = Jit.standard().gradient(Model.of(List.of(output), names, List.of()));
    partials = new double[names.size()];
  }

  int placeOf(String name) {
    return names.indexOf(Functions.variable(name));
  }

  /** Takes all the unknowns. */
  double[] inputs(double[] point, int row) {
    List<Parameter> parameters = problem.parameters();
    double[] inputs = new double[names.size()];
    for (int t = 0; t < parameters.size(); t++) {
      inputs[t] = point[parameters.get(t).unknownAt(row)];
    }
    for (int c = 0; c < columns.length; c++) {
      inputs[parameters.size() + c] = columns[c][row];
    }
    System.arraycopy(held, 0, inputs, parameters.size() + columns.length, held.length);
    return inputs;
  }

  double value(double[] inputs) {
    return kernel.evaluate(inputs, partials);
  }

  double[] partials(double[] inputs) {
    value(inputs);
    return partials.clone();
  }
}
