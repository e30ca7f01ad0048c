package io.github.dualjit.cli.fit;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An equation with its data.
 *
 * @param parameters the names that are fitted
 * @param held the names that {@code --param} fixes, with their values
 */
record Problem(
    Equation equation, List<Parameter> parameters, Map<String, Double> held, Sheet sheet) {
  /** The names of the results, in which each group has its own. */
  List<String> unknowns() {
    return parameters.stream().flatMap(parameter -> parameter.unknowns().stream()).toList();
  }

  boolean hasGroups() {
    return !sheet.labels().isEmpty();
  }

  boolean isWeighted() {
    return sheet.sigma() != null;
  }

  /** The columns on the right side. */
  List<String> predictors() {
    return Equation.namesIn(equation.right()).stream()
        .filter(sheet.numbers()::containsKey)
        .toList();
  }

  Problem with(Sheet other) {
    return new Problem(equation, parameters, held, other);
  }

  /** A name that starts like this, and that no name of the equation starts with. */
  String freshName(String start) {
    String name = start;
    while (String.join(" ", equation.names()).contains(name)) {
      name += "_";
    }
    return name;
  }

  /** The right side less the left, in units of the row's uncertainty. */
  Expr residual() {
    return weigh(equation.right().minus(equation.left()));
  }

  Expr weigh(Expr amount) {
    return isWeighted() ? amount.div(Functions.variable(freshName("sigma"))) : amount;
  }

  /** All that changes from row to row, apart from the groups. */
  Map<String, double[]> columns() {
    Map<String, double[]> columns = new LinkedHashMap<>(sheet.numbers());
    double[] sigma = sheet.sigma();
    if (sigma != null) {
      columns.put(freshName("sigma"), sigma);
    }
    return columns;
  }

  /**
   * A model of one row. Its variables are the fitted names, and its other inputs the columns and
   * then the held names.
   */
  Model rowModel(Expr output) {
    List<Variable> variables =
        parameters.stream().map(parameter -> Functions.variable(parameter.name())).toList();
    List<Variable> data =
        Stream.concat(columns().keySet().stream(), held.keySet().stream())
            .map(Functions::variable)
            .toList();
    return Model.of(List.of(output), variables, data);
  }

  double[] heldValues() {
    return held.values().stream().mapToDouble(Double::doubleValue).toArray();
  }

  /** An expression's value on every row. */
  double[] values(Expr output, double[] point) {
    RowFormula formula = new RowFormula(this, output);
    return IntStream.range(0, sheet.rows())
        .mapToDouble(row -> formula.value(formula.inputs(point, row)))
        .toArray();
  }
}
