package io.github.dualjit.cli.fit;

import io.github.dualjit.Jit;
import io.github.dualjit.cli.data.DataTable;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.solver.shared.BoundModel;
import io.github.dualjit.solver.shared.ReducedRows;
import io.github.dualjit.solver.shared.Rows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An equation with its data.
 *
 * @param parameters the names to fit
 * @param start a value for each of them
 * @param columns the name of each of the table's columns; the uncertainties are last
 * @param labels the heading to show for a column's name
 * @param weighted whether there are uncertainties
 * @param fileName what messages call the data file
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and the array is never changed
record Problem(
    Equation equation,
    List<String> parameters,
    double[] start,
    List<String> columns,
    Map<String, String> labels,
    DataTable table,
    boolean weighted,
    String fileName) {

  /** The right side less the left, in units of the row's uncertainty. */
  Expr residual() {
    return weigh(equation.right().minus(equation.left()));
  }

  Expr weigh(Expr amount) {
    return weighted ? amount.div(Functions.variable(columns.get(columns.size() - 1))) : amount;
  }

  double[] column(String name) {
    return table.columns()[columns.indexOf(name)];
  }

  double uncertainty(int row) {
    return weighted ? table.columns()[columns.size() - 1][row] : 1;
  }

  /** A model whose variables are the fitted names, and whose parameters are the columns. */
  Model model(Expr... outputs) {
    return Model.of(List.of(outputs), inputs(parameters), inputs(columns));
  }

  private static List<Variable> inputs(List<String> names) {
    return names.stream().map(Functions::variable).toList();
  }

  ReducedRows reducedResiduals() {
    Map<String, double[]> byName = new LinkedHashMap<>();
    columns.forEach(name -> byName.put(name, column(name)));
    return new ReducedRows(new Rows(BoundModel.of(Jit.standard(), model(residual())), byName));
  }

  BatchKernel compile(Expr output) {
    return Jit.standard().batch(model(output), columns);
  }

  /** An expression's value on every row. */
  double[] values(Expr output, double[] point) {
    double[] values = new double[table.rows()];
    compile(output).evaluate(point, table.columns(), values);
    return values;
  }

  /** "row 3 (data.csv, line 5)". */
  String place(int row) {
    return "row " + (row + 1) + " (" + fileName + ", line " + table.line(row) + ")";
  }
}
