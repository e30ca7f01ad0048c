package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.JsonObject;
import io.github.dualjit.cli.common.Subcommand;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.inputs.InputOptions;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code dualjit eval}. */
@Command(
    name = "eval",
    description = "Compute a formula's value and derivatives at a point.",
    footer = "%nExample: dualjit eval '(1 - x)^2 + 100*(y - x^2)^2' --at x=-1.2,y=1")
final class EvalCommand implements Subcommand {
  private static final double MOST_JSON_ENTRIES = 1e8;

  @Mixin FormulaSource formula = new FormulaSource();

  @Option(
      names = "--at",
      paramLabel = "NAME=VALUE,...",
      description = "The variables, in order; w=0 sets a whole array.")
  List<String> at = new ArrayList<>();

  @Mixin InputOptions inputs = new InputOptions();

  @Option(names = "--hessian", description = "Add the second derivatives.")
  boolean hessian;

  @Option(names = "--json", description = "Print JSON, with every digit.")
  boolean json;

  @Mixin CompilerOptions compiler = new CompilerOptions();

  @Option(names = "--nan-mode", paramLabel = "NAME", description = "masked (default) or unmasked.")
  NanMode nanMode = NanMode.MASKED;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "bytecode (default), interpreter or vector.")
  Backend backend = Backend.BYTECODE;

  @Override
  public int run(Terminal terminal) {
    Jit jit = compiler.jit().with(nanMode).with(backend);
    Problem problem = new Problem(formula, "--at", at, inputs, terminal);
    if (json) {
      requireRoomForDenseRows(problem);
    }
    Evaluation result = Evaluation.of(problem, jit, hessian);
    if (!jit.precision().equals(Precision.FLOAT64) && !jit.precision().equals(Precision.WIDE)) {
      compareWithDouble(problem, jit, result, terminal);
      return SUCCESS;
    }
    if (json) {
      result.addTo(new JsonObject().put("variables", problem.variables)).print(terminal.out());
    } else {
      new EvalTables(problem, terminal.out()).print(result);
    }
    result.fault(problem, jit).ifPresent(terminal::warn);
    return SUCCESS;
  }

  private void compareWithDouble(Problem problem, Jit jit, Evaluation result, Terminal terminal) {
    Jit inDouble = jit.with(Precision.FLOAT64);
    Evaluation reference = Evaluation.of(problem, inDouble, hessian);
    String name = compiler.precisionName();
    if (json) {
      result
          .addTo(new JsonObject().put("variables", problem.variables).put("precision", name))
          .put("float64", reference.addTo(new JsonObject()))
          .put("error", result.minus(reference).addTo(new JsonObject()))
          .print(terminal.out());
    } else {
      new EvalTables(problem, terminal.out()).printComparison(name, result, reference);
    }
    Optional<String> fault = result.fault(problem, jit).map(cause -> "in " + name + ", " + cause);
    fault
        .or(() -> reference.fault(problem, inDouble).map(cause -> "in float64, " + cause))
        .ifPresent(terminal::warn);
  }

  private void requireRoomForDenseRows(Problem problem) {
    double variables = problem.x.length;
    double entries = problem.model.outputCount() * variables * (hessian ? variables : 1);
    if (entries > MOST_JSON_ENTRIES) {
      throw new IllegalArgumentException(
          ("--json prints full rows, and "
                  + Digits.grouped((long) entries)
                  + " numbers pass its limit of ")
              + (Digits.grouped((long) MOST_JSON_ENTRIES)
                  + "; without it, structural zeros are left out"));
    }
  }
}
