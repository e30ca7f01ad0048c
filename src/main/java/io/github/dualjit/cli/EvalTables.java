package io.github.dualjit.cli;

import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.TextTable;
import io.github.dualjit.expr.Model;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Lays out an evaluation for people. */
final class EvalTables {
  /** A matrix with more columns would wrap, so its entries are listed instead. */
  private static final int WIDEST = 8;

  private final Problem problem;
  private final Model model;
  private final PrintWriter out;

  EvalTables(Problem problem, PrintWriter out) {
    this.problem = problem;
    this.out = out;
    model = problem.model;
  }

  void print(Evaluation result) {
    boolean several = result.values.length > 1;
    TextTable values = several ? new TextTable().row("output", "value") : new TextTable();
    for (int output = 0; output < result.values.length; output++) {
      values.row(
          several ? Labels.output(model, output) : "value", Digits.of(result.values[output]));
    }
    values.print(out);
    if (problem.x.length == 0) {
      return;
    }
    if (several) {
      printMatrix("jacobian", result.jacobian, row -> Labels.output(model, row));
    } else {
      printGradient(result.jacobian);
    }
    for (int output = 0; output < result.hessians.size(); output++) {
      String title = several ? "hessian of " + Labels.output(model, output) : "hessian";
      printMatrix(title, result.hessians.get(output), problem.variables::get);
    }
  }

  private void printGradient(Entries gradient) {
    TextTable table = new TextTable().row("variable", "at", "gradient");
    for (int i = 0; i < problem.x.length; i++) {
      table.row(problem.variables.get(i), Digits.of(problem.x[i]), Digits.of(gradient.get(0, i)));
    }
    out.println();
    table.print(out);
  }

  private void printMatrix(String title, Entries matrix, IntFunction<String> rowName) {
    TextTable table = new TextTable();
    if (matrix.columns > WIDEST) {
      table.row(title, "by", "entry");
      for (int entry = 0; entry < matrix.size(); entry++) {
        int row = matrix.row(entry);
        int column = matrix.column(entry);
        table.row(
            rowName.apply(row), problem.variables.get(column), Digits.of(matrix.get(row, column)));
      }
    } else {
      List<String> heading = new ArrayList<>(List.of(title));
      heading.addAll(problem.variables);
      table.row(heading);
      for (int row = 0; row < matrix.rows; row++) {
        List<String> cells = new ArrayList<>(List.of(rowName.apply(row)));
        for (int column = 0; column < matrix.columns; column++) {
          cells.add(Digits.of(matrix.get(row, column)));
        }
        table.row(cells);
      }
    }
    out.println();
    table.print(out);
  }

  /** One line for each number, beside the double result. */
  void printComparison(String precision, Evaluation result, Evaluation reference) {
    TextTable table = new TextTable().row("", precision, "float64", "error", "relative");
    for (int output = 0; output < result.values.length; output++) {
      String label = result.values.length == 1 ? "value" : Labels.output(model, output);
      compare(table, label, result.values[output], reference.values[output]);
    }
    Evaluation either = result.minus(reference);
    for (int entry = 0; entry < either.jacobian.size(); entry++) {
      int row = either.jacobian.row(entry);
      int column = either.jacobian.column(entry);
      compare(
          table,
          Labels.first(model, row, column),
          result.jacobian.get(row, column),
          reference.jacobian.get(row, column));
    }
    for (int output = 0; output < either.hessians.size(); output++) {
      Entries pattern = either.hessians.get(output);
      for (int entry = 0; entry < pattern.size(); entry++) {
        int row = pattern.row(entry);
        int column = pattern.column(entry);
        compare(
            table,
            Labels.second(model, output, row, column),
            result.hessians.get(output).get(row, column),
            reference.hessians.get(output).get(row, column));
      }
    }
    table.print(out);
  }

  private static void compare(TextTable table, String label, double value, double reference) {
    double error = Entries.difference(value, reference);
    double relative = error == 0 ? 0 : Math.abs(error / reference);
    table.row(
        label, Digits.of(value), Digits.of(reference), Digits.of(error, 3), Digits.of(relative, 2));
  }
}
