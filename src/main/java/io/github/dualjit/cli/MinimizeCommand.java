package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.JsonObject;
import io.github.dualjit.cli.common.Subcommand;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.common.TextTable;
import io.github.dualjit.cli.inputs.InputOptions;
import io.github.dualjit.cli.newton.Objective;
import io.github.dualjit.cli.newton.Outcome;
import io.github.dualjit.cli.newton.Point;
import io.github.dualjit.cli.newton.StandardErrors;
import io.github.dualjit.cli.newton.TrustRegion;
import io.github.dualjit.tree.Names;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code dualjit minimize}. */
@Command(
    name = "minimize",
    description = "Find a local minimum by Newton's method, with exact Hessians.",
    footer = "%nExample: dualjit minimize '(1 - x)^2 + 100*(y - x^2)^2' --start x=-1.2,y=1")
final class MinimizeCommand implements Subcommand {
  @Mixin FormulaSource formula = new FormulaSource();

  @Option(
      names = "--start",
      paramLabel = "NAME=VALUE,...",
      description = "The variables, in order, and where they start; w=0 sets a whole array.")
  List<String> start = new ArrayList<>();

  @Mixin InputOptions inputs = new InputOptions();

  @Option(
      names = "--max-iterations",
      paramLabel = "N",
      description = "Give up after this many steps (default 10000).")
  int maxIterations = 10_000;

  @Option(
      names = "--errors",
      description = "Add standard errors from the inverse Hessian, for a negative log-likelihood.")
  boolean withErrors;

  @Option(names = "--json", description = "Print JSON, with every digit.")
  boolean json;

  @Override
  public int run(Terminal terminal) {
    if (maxIterations < 1) {
      throw new IllegalArgumentException(
          "--max-iterations must be at least 1, but is " + maxIterations);
    }
    Problem problem = new Problem(formula, "--start", start, inputs, terminal);
    problem.requireOneOutput("minimize");
    if (problem.x.length == 0) {
      throw new IllegalArgumentException("minimize needs at least one variable, as in --start x=1");
    }
    for (int i = 0; i < problem.x.length; i++) {
      if (!Double.isFinite(problem.x[i])) {
        throw new IllegalArgumentException(
            "--start: expected a finite number for "
                + Names.quote(problem.variables.get(i))
                + ", but got "
                + problem.x[i]);
      }
    }
    Jit jit = Jit.standard();
    Objective objective = Objective.of(jit, problem.model, problem.parameters);
    Point first = objective.start(problem.x);
    if (!first.isFinite()) {
      throw new IllegalArgumentException(
          "cannot start here: " + problem.diagnose(jit).orElse("the gradient is not finite"));
    }
    Outcome outcome = TrustRegion.minimize(objective, first, maxIterations);
    StandardErrors errors =
        withErrors ? StandardErrors.of(objective, first, outcome, problem.variables) : null;
    if (json) {
      printJson(problem, outcome, errors, terminal.out());
    } else {
      print(problem, outcome, errors == null ? null : errors.values, terminal.out());
    }
    if (errors != null && errors.values == null) {
      terminal.warn("there are no standard errors, because " + errors.whyNone);
    }
    if (!outcome.converged()) {
      terminal.tell("did not converge: " + outcome.stop().reason);
      return NOT_CONVERGED;
    }
    List<String> flat = outcome.flatVariables().stream().map(problem.variables::get).toList();
    if (!flat.isEmpty()) {
      terminal.warn(
          "the value does not change with " + Names.list(flat) + " here, so this may be a plateau");
    }
    return SUCCESS;
  }

  private static void printJson(
      Problem problem, Outcome outcome, @Nullable StandardErrors errors, PrintWriter out) {
    JsonObject result =
        new JsonObject()
            .put("value", outcome.point().value)
            .put("point", JsonObject.of(problem.variables, outcome.point().x));
    if (errors != null && errors.values != null) {
      result.put("standardErrors", JsonObject.of(problem.variables, errors.values));
    } else if (errors != null) {
      result.put("whyNoStandardErrors", errors.whyNone);
    }
    result
        .put("converged", outcome.converged())
        .put("iterations", outcome.iterations())
        .put("reason", outcome.stop().reason)
        .print(out);
  }

  private static void print(
      Problem problem, Outcome outcome, double @Nullable [] errors, PrintWriter out) {
    Point point = outcome.point();
    out.println(
        (outcome.converged() ? "Converged in " : "Did not converge in ")
            + Digits.count(outcome.iterations(), "iteration"));
    out.println();
    new TextTable().row("value", Digits.of(point.value)).print(out);
    out.println();
    TextTable table =
        new TextTable().row("variable", "at", "gradient", errors == null ? "" : "standard error");
    for (int i = 0; i < point.x.length; i++) {
      table.row(
          problem.variables.get(i),
          Digits.of(point.x[i]),
          Digits.of(point.gradient[i], 3),
          errors == null ? "" : Digits.of(errors[i], 6));
    }
    table.print(out);
  }
}
