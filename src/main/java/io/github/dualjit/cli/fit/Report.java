package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.JsonObject;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.common.TextTable;
import java.io.PrintWriter;
import java.util.List;

/** Prints a fit. */
final class Report {
  private static final int VALUE_DIGITS = 10;
  private static final int ERROR_DIGITS = 6;

  private Report() {}

  static void printJson(Fit fit, PrintWriter out) {
    List<String> names = fit.problem().parameters();
    new JsonObject()
        .put("parameters", JsonObject.of(names, fit.end().point()))
        .put("standardErrors", JsonObject.of(names, fit.standardErrors()))
        .put("rss", fit.sumOfSquares())
        .put("rows", fit.problem().table().rows())
        .put("incompleteRows", fit.problem().table().incompleteRows())
        .put("undetermined", fit.undetermined())
        .put("converged", fit.stop().converged)
        .put("iterations", fit.iterations())
        .print(out);
  }

  static void printText(Fit fit, PrintWriter out) {
    Problem problem = fit.problem();
    double[] values = fit.end().point();
    double[] errors = fit.standardErrors();
    TextTable parameters = new TextTable().row("parameter", "value", "standard error");
    for (int j = 0; j < values.length; j++) {
      parameters.row(
          problem.parameters().get(j),
          Digits.of(values[j], VALUE_DIGITS),
          Double.isInfinite(errors[j]) ? "not determined" : Digits.of(errors[j], ERROR_DIGITS));
    }
    parameters.print(out);
    out.println();
    TextTable totals = TextTable.leftAligned();
    String sum = Digits.of(fit.sumOfSquares(), VALUE_DIGITS);
    if (problem.weighted()) {
      totals.row("residual sum of squares", sum + " (weighted: chi-square)");
      totals.row("reduced chi-square", Digits.of(fit.variance(), ERROR_DIGITS));
    } else {
      totals.row("residual sum of squares", sum);
      totals.row("residual standard deviation", Digits.of(Math.sqrt(fit.variance()), ERROR_DIGITS));
    }
    int incomplete = problem.table().incompleteRows();
    totals.row(
        "rows used",
        Digits.grouped(problem.table().rows())
            + (incomplete == 0
                ? ""
                : " (" + Digits.grouped(incomplete) + " more had a missing value)"));
    totals.row("degrees of freedom", Digits.grouped(fit.degreesOfFreedom()));
    totals.print(out);
    out.println();
    out.println(
        (fit.stop().converged ? "Converged" : "Did not converge")
            + (" in "
                + Digits.count(fit.iterations(), "iteration")
                + ": "
                + fit.stop().reason
                + "."));
  }

  /** Says on standard error what a reader of the numbers alone would miss. */
  static void warn(Fit fit, Terminal terminal) {
    if (!fit.undetermined().isEmpty()) {
      terminal.warn(
          ("the data cannot determine " + String.join(", ", fit.undetermined()))
              + ": other values fit equally well. Put a number in a parameter's place, or add rows"
              + " that bear on it");
    }
    if (fit.degreesOfFreedom() == 0 && !fit.problem().weighted()) {
      terminal.warn("standard errors need more rows than parameters, or --sigma");
    }
    if (!fit.stop().converged) {
      terminal.tell("did not converge: " + fit.stop().reason);
    }
  }
}
