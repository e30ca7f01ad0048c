package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import io.github.dualjit.cli.common.Bounds;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.Subcommand;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.inputs.InputOptions;
import io.github.dualjit.solver.Solution;
import io.github.dualjit.solver.Solver;
import io.github.dualjit.solver.descent.NotFiniteException;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code dualjit minimize}. */
@Command(
    name = "minimize",
    description = "Find a local minimum by Newton's method, with exact second derivatives.",
    footer = "%nExample: dualjit minimize '(1 - x)^2 + 100*(y - x^2)^2' --start x=-1.2,y=1")
final class MinimizeCommand implements Subcommand {
  @Mixin FormulaSource formula = new FormulaSource();

  @Option(
      names = "--start",
      paramLabel = "NAME=VALUE,...",
      description = "The variables, in order, and where they start; w=0 sets a whole array.")
  List<String> start = new ArrayList<>();

  @Mixin Bounds bounds = new Bounds();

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
    Bounds.Ends ends = bounds.of(problem.variables);
    System.arraycopy(
        ends.admit(problem.x, problem.variables, terminal), 0, problem.x, 0, problem.x.length);
    Solution solution;
    try {
      solution =
          Solver.of(problem.model)
              .withParameters(problem.parameters)
              .withBounds(ends.lower(), ends.upper())
              .withMaxIterations(maxIterations)
              .minimize(problem.x);
    } catch (NotFiniteException e) {
      throw new IllegalArgumentException(
          "cannot start here: "
              + problem.diagnose(Jit.standard()).orElse("the gradient is not finite"),
          e);
    }
    MinimumReport report = new MinimumReport(problem.variables, solution, ends, withErrors);
    if (json) {
      report.printJson(terminal.out());
    } else {
      report.printText(terminal.out());
    }
    report.warn(terminal);
    return solution.converged() ? SUCCESS : NOT_CONVERGED;
  }
}
