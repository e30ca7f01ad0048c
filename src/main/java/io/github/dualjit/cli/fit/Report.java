package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.JsonObject;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.common.TextTable;
import io.github.dualjit.tree.Names;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints a fit. */
final class Report {
  private static final int VALUE_DIGITS = 10;
  private static final int ERROR_DIGITS = 6;

  /** With more parameters, the text lists only the strongest correlations. */
  private static final int WIDEST_MATRIX = 8;

  private static final int STRONGEST = 10;
  private static final int MOST_CORRELATED = 500;

  private final Fit fit;
  private final int[] fitted;
  private final List<String> names;
  private final double reach;

  Report(Fit fit) {
    this.fit = fit;
    fitted = fit.unknowns.fitted();
    names = fit.names(j -> true);
    reach = fit.reach();
  }

  private double[] interval(int unknown) {
    double half =
        Double.isInfinite(fit.standardErrors[unknown])
            ? Double.POSITIVE_INFINITY
            : reach * fit.standardErrors[unknown];
    return new double[] {fit.point[unknown] - half, fit.point[unknown] + half};
  }

  private JsonObject byName(double[] numbers) {
    return JsonObject.of(names, Arrays.stream(fitted).mapToDouble(j -> numbers[j]).toArray());
  }

  void printJson(PrintWriter out) {
    JsonObject intervals = new JsonObject();
    for (int k = 0; k < fitted.length; k++) {
      intervals.put(names.get(k), interval(fitted[k]));
    }
    JsonObject fixed = new JsonObject();
    fit.unknowns.fixed().forEach(fixed::put);
    JsonObject json =
        new JsonObject()
            .put("parameters", byName(fit.point))
            .put("standardErrors", byName(fit.standardErrors))
            .put("rss", fit.sumOfSquares)
            .put("rows", fit.problem.sheet().rows())
            .put("incompleteRows", fit.problem.sheet().table().incompleteRows())
            .put("undetermined", fit.undetermined())
            .put("converged", fit.converged())
            .put("iterations", fit.end.iterations())
            .put("reason", fit.reason())
            .put("degreesOfFreedom", fit.degreesOfFreedom)
            .put("fixed", fixed)
            .put("atBounds", fit.names(fit::isOnABound))
            .put("confidenceIntervals", intervals);
    if (fit.method.isRobust()) {
      json.put("loss", fit.end.value());
    }
    if (fitted.length <= MOST_CORRELATED) {
      double[][] matrix = fit.correlations(fitted);
      JsonObject correlations = new JsonObject();
      for (int k = 0; k < fitted.length; k++) {
        correlations.put(names.get(k), JsonObject.of(names, matrix[k]));
      }
      json.put("correlations", correlations);
    }
    json.print(out);
  }

  void printText(PrintWriter out) {
    String level = Digits.of(100 * fit.method.confidence()) + "%";
    TextTable parameters =
        new TextTable().row("parameter", "value", "standard error", level + " from", "to");
    for (int k = 0; k < fitted.length; k++) {
      parameters.row(cells(names.get(k), fitted[k]));
    }
    fit.unknowns
        .fixed()
        .forEach(
            (name, value) ->
                parameters.row(printable(name), Digits.of(value, VALUE_DIGITS), "fixed"));
    parameters.print(out);
    out.println();
    printCorrelations(out);
    printTotals(out);
    out.println();
    out.println(
        (fit.converged() ? "Converged" : "Did not converge")
            + (" in "
                + Digits.count(fit.end.iterations(), "iteration")
                + ": "
                + fit.reason()
                + "."));
  }

  /** A label from a file must not steer the terminal. */
  private static String printable(String name) {
    return name.replaceAll("\\p{Cc}", " ");
  }

  private List<String> cells(String name, int unknown) {
    double error = fit.standardErrors[unknown];
    List<String> cells =
        new ArrayList<>(List.of(printable(name), Digits.of(fit.point[unknown], VALUE_DIGITS)));
    cells.add(
        fit.isOnABound(unknown)
            ? "on a bound"
            : Double.isInfinite(error) ? "not determined" : Digits.of(error, ERROR_DIGITS));
    if (Double.isFinite(error)) {
      // Enough digits for the ends to differ.
      int digits =
          (int)
              Math.min(
                  15,
                  Math.max(ERROR_DIGITS, 3 + Math.log10(1 + Math.abs(fit.point[unknown] / error))));
      Arrays.stream(interval(unknown))
          .forEach(end -> cells.add(Digits.of(end, Math.max(digits, ERROR_DIGITS))));
    }
    return cells;
  }

  private void printCorrelations(PrintWriter out) {
    int[] known =
        Arrays.stream(fitted).filter(j -> Double.isFinite(fit.standardErrors[j])).toArray();
    if (known.length < 2 || known.length > MOST_CORRELATED) {
      return;
    }
    double[][] matrix = fit.correlations(known);
    List<String> labels =
        Arrays.stream(known).mapToObj(j -> printable(fit.unknowns.names().get(j))).toList();
    TextTable table = new TextTable();
    if (known.length <= WIDEST_MATRIX) {
      table.row(
          Stream.concat(Stream.of("correlation"), labels.stream().limit(known.length - 1L))
              .toList());
      for (int i = 1; i < known.length; i++) {
        table.row(
            Stream.concat(
                    Stream.of(labels.get(i)),
                    Arrays.stream(matrix[i], 0, i).mapToObj(Report::correlation))
                .toList());
      }
    } else {
      table.row("strongest correlations");
      IntStream.range(0, known.length)
          .boxed()
          .flatMap(i -> IntStream.range(0, i).mapToObj(j -> new int[] {j, i}))
          .sorted(Comparator.comparingDouble(pair -> -Math.abs(matrix[pair[0]][pair[1]])))
          .limit(STRONGEST)
          .forEach(
              pair ->
                  table.row(
                      labels.get(pair[0]) + " with " + labels.get(pair[1]),
                      correlation(matrix[pair[0]][pair[1]])));
    }
    table.print(out);
    out.println();
  }

  private static String correlation(double value) {
    return String.format(Locale.ROOT, "%.3f", value).replace("-0.000", "0.000");
  }

  private void printTotals(PrintWriter out) {
    TextTable totals = TextTable.leftAligned();
    if (fit.method.isRobust()) {
      totals.row(
          "sum of " + fit.method.lossName() + " losses", Digits.of(fit.end.value(), VALUE_DIGITS));
    }
    String sum = Digits.of(fit.sumOfSquares, VALUE_DIGITS);
    if (fit.problem.isWeighted()) {
      totals.row("residual sum of squares", sum + " (weighted: chi-square)");
      totals.row("reduced chi-square", Digits.of(fit.variance(), ERROR_DIGITS));
    } else {
      totals.row("residual sum of squares", sum);
      totals.row("residual standard deviation", Digits.of(Math.sqrt(fit.variance()), ERROR_DIGITS));
    }
    int incomplete = fit.problem.sheet().table().incompleteRows();
    totals.row(
        "rows used",
        Digits.grouped(fit.problem.sheet().rows())
            + (incomplete == 0
                ? ""
                : " (" + Digits.grouped(incomplete) + " more had a missing value)"));
    totals.row("degrees of freedom", Digits.grouped(fit.degreesOfFreedom));
    totals.print(out);
  }

  /** Says on standard error what a reader of the numbers alone would miss. */
  void warn(Terminal terminal) {
    if (fit.converged() && !fit.undetermined().isEmpty()) {
      terminal.warn(
          ("the data cannot determine " + printable(Names.list(fit.undetermined())))
              + ": other values fit equally well. Hold one with --param, or add rows that bear on it");
    }
    if (fit.degreesOfFreedom == 0 && !fit.problem.isWeighted()) {
      terminal.warn("standard errors need more rows than parameters, or --sigma");
    }
    if (!fit.converged()) {
      terminal.tell("did not converge: " + printable(fit.reason()));
    }
  }
}
