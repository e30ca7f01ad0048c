package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Assignments;
import io.github.dualjit.cli.common.Bounds;
import io.github.dualjit.cli.common.FormulaSource;
import io.github.dualjit.cli.common.Subcommand;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.Collection;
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
      "Names that match a column are data, and the rest are fitted.",
      "With a column of labels, top[site] is a parameter for each label."
    },
    footer = {"", "Example: dualjit fit data.csv 'y = a*(1 - exp(-k*x))' --start a=500,k=1e-4"})
public final class FitCommand implements Subcommand {
  @Option(
      names = "--start",
      paramLabel = "NAME=VALUE,...",
      description = "Where each parameter starts. Default: search for a start.")
  private List<String> start = new ArrayList<>();

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE,...",
      description = "Parameters that are held fixed.")
  private List<String> held = new ArrayList<>();

  @Mixin private Bounds bounds = new Bounds();
  @Mixin private DataSource data = new DataSource();
  @Mixin private FormulaSource formula = new FormulaSource();
  @Mixin private Method method = new Method();

  @Option(
      names = "--sigma-of",
      paramLabel = "NAME",
      description =
          "The column of the left side that --sigma belongs to, or 'left' for the whole side.")
  private @Nullable String sigmaOwner;

  @Option(
      names = "--plot",
      paramLabel = "PATH",
      description = "Draw the data, the curve and the residuals in an SVG file.")
  private @Nullable String plot;

  @Option(names = "--log-x", description = "Make the plot's horizontal axis logarithmic.")
  private boolean logX;

  @Option(names = "--log-y", description = "Make the plot's vertical axis logarithmic.")
  private boolean logY;

  @Option(
      names = "--residuals",
      paramLabel = "PATH",
      description = "Write each row with its fitted value and residual to a CSV file.")
  private @Nullable String residuals;

  @Option(names = "--json", description = "Print JSON, with every digit.")
  private boolean json;

  @Spec private @Nullable CommandSpec spec;

  @Override
  public int run(Terminal terminal) {
    method.check();
    if (data.readsStandardInput() && formula.readsStandardInput()) {
      throw new IllegalArgumentException("the data and --file cannot both be standard input");
    }
    if ((logX || logY) && plot == null) {
      throw new IllegalArgumentException(
          "--log-x and --log-y are for the axes of --plot, but there is none");
    }
    OutputFile plotFile = plot == null ? null : new OutputFile("--plot", plot, "svg", inputPaths());
    OutputFile residualsFile =
        residuals == null ? null : new OutputFile("--residuals", residuals, "csv", inputPaths());

    Fit fit = fit(terminal);
    Report report = new Report(fit);
    if (json) {
      report.printJson(terminal.out());
    } else {
      report.printText(terminal.out());
    }
    report.warn(terminal);
    terminal.out().flush(); // the numbers survive a file that cannot be written
    if (residualsFile != null) {
      residualsFile.write(out -> ResidualsTable.write(fit, out));
    }
    if (plotFile != null) {
      plotFile.write(out -> out.write(new Plot(fit, logX, logY).draw(terminal::warn)));
    }
    return fit.converged() ? SUCCESS : NOT_CONVERGED;
  }

  private Fit fit(Terminal terminal) {
    Assignments values = Assignments.parseLabelled("--start", start, text -> text);
    Assignments fixed = Assignments.parseLabelled("--param", held, text -> text);
    List<String> known =
        Stream.of(values.names(), fixed.names(), data.aliases().keySet())
            .flatMap(Collection::stream)
            .filter(Names::isPlain)
            .distinct()
            .toList();
    Problem read =
        new Binder(Equation.parse(formula, known, terminal), data, values, fixed, terminal).bind();
    Unknowns unknowns = Unknowns.of(read, values, fixed, bounds, terminal);
    Problem problem = Uncertainties.ofLeftSide(read, sigmaOwner, unknowns.start(), terminal);
    List<String> notes = new ArrayList<>();
    try (Progress progress = new Progress(terminal, System::nanoTime)) {
      return new Fitter(problem, unknowns, method, progress).run(notes::add);
    } finally {
      notes.forEach(terminal::tell); // once the line of progress is erased
    }
  }

  private List<String> inputPaths() {
    String file = spec == null ? null : spec.findOption("--file").getValue();
    return file == null ? List.of(data.path()) : List.of(data.path(), file);
  }
}
