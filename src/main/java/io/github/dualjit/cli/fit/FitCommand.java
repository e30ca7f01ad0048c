package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Assignments;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.Subcommand;
import io.github.dualjit.cli.common.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code dualjit fit}. */
@Command(
    name = "fit",
    description = {
      "Fit an equation's parameters to a data file, by least squares.",
      "Names that match a column are data, and the rest are fitted."
    },
    footer = {"", "Example: dualjit fit data.csv 'y = a*(1 - exp(-k*x))' --start a=500,k=1e-4"})
public final class FitCommand implements Subcommand {
  @Option(
      names = "--start",
      paramLabel = "NAME=VALUE,...",
      description = "Where each parameter starts. Default: all at 1.")
  private List<String> start = new ArrayList<>();

  @Mixin private DataSource data = new DataSource();
  @Mixin private FormulaSource formula = new FormulaSource();

  @Option(
      names = "--max-iterations",
      paramLabel = "N",
      description = "Give up after this many steps. Default: ${DEFAULT-VALUE}.")
  private int mostIterations = 5000;

  @Option(
      names = "--plot",
      paramLabel = "PATH",
      description = "Draw the data, the curve and the residuals in an SVG file.")
  private @Nullable String plot;

  @Option(names = "--json", description = "Print JSON, with every digit.")
  private boolean json;

  @Spec private @Nullable CommandSpec spec;

  @Override
  public int run(Terminal terminal) {
    if (mostIterations < 1) {
      throw new IllegalArgumentException(
          "--max-iterations: expected 1 or more, but got " + mostIterations);
    }
    if (data.readsStandardInput() && formula.readsStandardInput()) {
      throw new IllegalArgumentException("the data and --file cannot both be standard input");
    }
    Assignments values = Assignments.parse("--start", start);
    List<String> known =
        Stream.concat(values.names().stream(), data.aliases().keySet().stream())
            .distinct()
            .toList();
    Equation equation = Equation.parse(formula, known, terminal);
    PlotFile plotFile = plot == null ? null : new PlotFile(plot, inputPaths());
    Problem problem = new Binder(equation, data, values, terminal).bind();
    Fit fit;
    try (Progress progress = new Progress(terminal, System::nanoTime)) {
      fit = new Fitter(problem, mostIterations, progress).run();
    }
    if (json) {
      Report.printJson(fit, terminal.out());
    } else {
      Report.printText(fit, terminal.out());
    }
    Report.warn(fit, terminal);
    if (plotFile != null) {
      terminal.out().flush(); // the numbers survive a plot that cannot be written
      plotFile.write(new Plot(fit).draw());
    }
    return fit.stop().converged ? SUCCESS : NOT_CONVERGED;
  }

  private List<String> inputPaths() {
    String file = spec == null ? null : spec.findOption("--file").getValue();
    return file == null ? List.of(data.path()) : List.of(data.path(), file);
  }
}
