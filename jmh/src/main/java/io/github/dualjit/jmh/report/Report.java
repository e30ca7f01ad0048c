package io.github.dualjit.jmh.report;

import io.github.dualjit.jmh.model.Example;
import io.github.dualjit.jmh.result.Casadi;
import io.github.dualjit.jmh.result.Results;
import io.github.dualjit.jmh.result.Section;
import io.github.dualjit.jmh.workload.Contestant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Fills the performance page's tables and chart, and writes every other figure beside the results.
 * What has no results is left as it was.
 */
public final class Report {
  public static final String PAGE = "performance.md";

  public static final String DETAILS = "details.md";

  private Report() {}

  /** Copies the page from one folder to another, or the same, and returns its summary table. */
  public static String write(Results results, Path source, Path destination) throws IOException {
    if (Arrays.stream(Section.values()).allMatch(section -> results.workloads(section).isEmpty())) {
      throw new IOException("there are no results to report");
    }
    Casadi casadi = new Casadi(results.casadiFile());
    Programs programs = new Programs(results, casadi);
    Duals duals = new Duals(results);
    Startup startup = new Startup(results, programs);
    Scaling scaling = new Scaling(results);
    Bulk bulk = new Bulk(results);

    Table summary = new Table("", "measured", "target");
    programs.addMeans(summary);
    startup.addTargets(summary);
    bulk.addTargets(summary);
    addCount(
        summary, "Programs within their target against hand-written Java", programs.handTargets());
    addCount(summary, "Programs within their mask cost", programs.maskTargets());
    summary.row(
        "Unmasked `Dual` operations over a hand-written class's, geometric mean",
        Target.atMost(duals.meanOverHand(), 1.3));
    addCount(
        summary,
        "`Dual` operations within their target against a hand-written class",
        duals.handTargets());
    addCount(summary, "`Dual` operations within their mask cost", duals.maskTargets());

    Models models = new Models(results);
    Map<String, Object> details = new LinkedHashMap<>();
    details.put("Setting", setting(results, casadi));
    details.put("Targets", summary);
    details.put("Structured models, over hand-written Java", models.table(Figures::withInterval));
    details.put("Written-out programs, in ns a call or a row", programs.targets());
    details.put("Their rivals", programs.rivals());
    details.put("Bytes a call", programs.allocation());
    details.put("A second JDK", programs.secondJdk());
    details.put("Single operations on dual numbers, in ns", duals.table());
    details.put("Compilation and the first calls, in ms", startup.costs());
    details.put("Calls after which bytecode beats the interpreter", startup.breakEven());
    details.put("Rosenbrock's gradient by size, in ns a term", scaling.table());
    details.put("Threads", bulk.threads());
    details.put("Rounding, in ns an element", bulk.rounding());
    details.put("Whole fits", bulk.fits());
    Map<String, String> charts = new LinkedHashMap<>();
    charts.put("rivals", programs.rivalsChart());
    charts.put("first-calls", startup.chart());
    charts.put("scale", scaling.callChart());
    charts.put("compile", scaling.compileChart());
    writeDetails(results.folder(), details, charts);

    Table formulas = new Table("", "measured");
    programs.addOverview(formulas);
    startup.addOverview(formulas);
    Map<String, Object> blocks = new LinkedHashMap<>();
    blocks.put("setting", setting(results, casadi));
    blocks.put("models", models.table(Figures::number));
    blocks.put("formulas", formulas);
    String page = Files.readString(source.resolve(PAGE));
    boolean inPlace = Files.exists(destination) && Files.isSameFile(source, destination);
    for (var block : blocks.entrySet()) {
      String content = block.getValue().toString();
      // A copy must not pass the published figures off as this run's.
      if (!content.isEmpty() || !inPlace) {
        page = Page.fill(page, block.getKey(), content.isEmpty() ? "Not measured.\n" : content);
      }
    }
    if (!programs.handChart().isEmpty()) {
      Results.write(destination.resolve("charts/hand.svg"), programs.handChart());
    }
    Results.write(destination.resolve(PAGE), page);
    return summary.toString();
  }

  private static void writeDetails(
      Path folder, Map<String, Object> tables, Map<String, String> charts) throws IOException {
    StringBuilder page = new StringBuilder("# Every figure\n\nBrackets hold a 95% interval.\n");
    tables.forEach(
        (title, table) -> {
          if (!table.toString().isEmpty()) {
            page.append("\n## ").append(title).append("\n\n").append(table);
          }
        });
    for (var chart : charts.entrySet()) {
      if (!chart.getValue().isEmpty()) {
        Results.write(folder.resolve(chart.getKey() + ".svg"), chart.getValue());
        page.append("\n![")
            .append(chart.getKey())
            .append("](")
            .append(chart.getKey())
            .append(".svg)\n");
      }
    }
    Results.write(folder.resolve(DETAILS), page.toString());
  }

  private static void addCount(Table summary, String name, List<Target> targets) {
    long met = targets.stream().filter(Target::isMet).count();
    if (!targets.isEmpty()) {
      summary.row(
          name, met + " of " + targets.size(), met == targets.size() ? "met" : "**missed**");
    }
  }

  private static String setting(Results results, Casadi casadi) {
    boolean secondJdk = !results.workloads(Section.JDK).isEmpty();
    String command =
        results.fact("command")
            + (secondJdk ? " --jdk SECOND_JDK" : "")
            + (results.time(Section.MODELS, Example.ids().get(0), Contestant.JAX).isKnown()
                ? " --peers PYTHON"
                : "")
            + (casadi.isEmpty() ? "" : " --casadi PYTHON");
    List<String> rounds = new ArrayList<>();
    for (Section section : Section.values()) {
      var counts = results.rounds(section);
      if (counts.getCount() > 0) {
        String most = counts.getMax() > counts.getMin() ? " to " + counts.getMax() : "";
        rounds.add(section.name().toLowerCase(Locale.ROOT) + " " + counts.getMin() + most);
      }
    }
    return ("- Command: " + Figures.code(command) + "\n")
        + ("- Hardware: " + results.fact("hardware") + "\n")
        + ("- JDK: " + results.fact("java") + "\n")
        + (secondJdk ? "- Second JDK: " + results.fact("second java") + "\n" : "")
        + ("- Rounds in each section: " + String.join(", ", rounds) + "\n");
  }
}
