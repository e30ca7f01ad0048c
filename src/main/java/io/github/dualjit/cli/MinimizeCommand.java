package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.JsonObject;
import io.github.dualjit.cli.common.Subcommand;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.common.TextTable;
import io.github.dualjit.cli.newton.Outcome;
import io.github.dualjit.cli.newton.Point;
import io.github.dualjit.cli.newton.TrustRegion;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.tree.Names;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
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
      description = "The variables, in order, and where they start.")
  List<String> start = new ArrayList<>();

  @Mixin ParameterOption parameters = new ParameterOption();

  @Option(
      names = "--max-iterations",
      paramLabel = "N",
      description = "Give up after this many steps (default 10000).")
  int maxIterations = 10_000;

  @Option(names = "--json", description = "Print JSON, with every digit.")
  boolean json;

  @Override
  public int run(Terminal terminal) {
    if (maxIterations < 1) {
      throw new IllegalArgumentException(
          "--max-iterations must be at least 1, but is " + maxIterations);
    }
    Problem problem = new Problem(formula, "--start", start, parameters, terminal);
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
    ValueKernel value = jit.value(problem.model).withParameters(problem.parameters);
    HessianKernel hessian = jit.sparseHessian(problem.model).withParameters(problem.parameters);
    Point first = new Point(hessian, problem.x);
    if (!first.isFinite()) {
      throw new IllegalArgumentException(
          "cannot start here: " + problem.diagnose(jit).orElse("the gradient is not finite"));
    }
    Outcome outcome = TrustRegion.minimize(value, hessian, first, maxIterations);
    if (json) {
      new JsonObject()
          .put("value", outcome.point().value)
          .put("point", JsonObject.of(problem.variables, outcome.point().x))
          .put("converged", outcome.converged())
          .put("iterations", outcome.iterations())
          .put("reason", outcome.stop().reason)
          .print(terminal.out());
    } else {
      print(problem, outcome, terminal.out());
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

  private static void print(Problem problem, Outcome outcome, PrintWriter out) {
    Point point = outcome.point();
    out.println(
        (outcome.converged() ? "Converged in " : "Did not converge in ")
            + Digits.count(outcome.iterations(), "iteration"));
    out.println();
    new TextTable().row("value", Digits.of(point.value)).print(out);
    out.println();
    TextTable table = new TextTable().row("variable", "at", "gradient");
    for (int i = 0; i < point.x.length; i++) {
      table.row(problem.variables.get(i), Digits.of(point.x[i]), Digits.of(point.gradient[i], 3));
    }
    table.print(out);
  }
}
