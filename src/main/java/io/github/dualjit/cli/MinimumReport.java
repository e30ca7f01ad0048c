package io.github.dualjit.cli;

import io.github.dualjit.cli.common.Bounds;
import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.JsonObject;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.common.TextTable;
import io.github.dualjit.solver.Solution;
import io.github.dualjit.solver.Stop;
import io.github.dualjit.tree.Names;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints where a minimization ended. */
final class MinimumReport {
  private final List<String> names;
  private final Solution solution;
  private final double[] point;
  private final Bounds.Ends bounds;
  private double @Nullable [] errors;
  private @Nullable String whyNoErrors;

  MinimumReport(List<String> names, Solution solution, Bounds.Ends bounds, boolean withErrors) {
    this.names = names;
    this.solution = solution;
    this.bounds = bounds;
    point = solution.point();
    if (withErrors) {
      try {
        errors =
            IntStream.range(0, point.length)
                .mapToDouble(solution.covariance()::standardError)
                .toArray();
      } catch (IllegalStateException none) {
        whyNoErrors = none.getMessage();
      }
    }
  }

  private String reason() {
    return solution.stop().reason()
        + (solution.stop() == Stop.ITERATION_LIMIT ? "; --max-iterations raises it" : "");
  }

  void printJson(PrintWriter out) {
    JsonObject result =
        new JsonObject().put("value", solution.value()).put("point", JsonObject.of(names, point));
    if (errors != null) {
      result.put("standardErrors", JsonObject.of(names, errors));
    } else if (whyNoErrors != null) {
      result.put("whyNoStandardErrors", whyNoErrors);
    }
    result
        .put("converged", solution.converged())
        .put("iterations", solution.iterations())
        .put("reason", reason())
        .put("atBounds", bounds.touched(point, names))
        .print(out);
  }

  void printText(PrintWriter out) {
    out.println(
        (solution.converged() ? "Converged in " : "Did not converge in ")
            + Digits.count(solution.iterations(), "iteration")
            + (solution.stop() == Stop.KINK ? ", on a kink" : ""));
    out.println();
    new TextTable().row("value", Digits.of(solution.value())).print(out);
    out.println();
    double[] gradient = solution.gradient();
    TextTable table =
        new TextTable().row("variable", "at", "gradient", errors == null ? "" : "standard error");
    for (int i = 0; i < point.length; i++) {
      table.row(
          names.get(i),
          Digits.of(point[i]),
          Digits.of(gradient[i], 3),
          bounds.touch(point, i) ? "on a bound" : errors == null ? "" : Digits.of(errors[i], 6));
    }
    table.print(out);
  }

  void warn(Terminal terminal) {
    if (whyNoErrors != null) {
      terminal.warn("there are no standard errors, because " + whyNoErrors);
    }
    List<String> flat = solution.flatVariables().stream().map(names::get).toList();
    if (!solution.converged()) {
      terminal.tell("did not converge: " + reason());
    } else if (!flat.isEmpty()) {
      terminal.warn(
          "the value does not change with " + Names.list(flat) + " here, so this may be a plateau");
    }
  }
}
