package io.github.dualjit.jmh.report;

import io.github.dualjit.jmh.result.Casadi;
import io.github.dualjit.jmh.result.Results;
import io.github.dualjit.jmh.result.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes the performance page's tables and charts. What has no results is left as it was. */
public final class Report {
  public static final String PAGE = "performance.md";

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
    addCount(
        summary,
        "`Dual` operations within their target against a hand-written class",
        duals.handTargets());
    addCount(summary, "`Dual` operations within their mask cost", duals.maskTargets());

    Map<String, Object> blocks = new LinkedHashMap<>();
    blocks.put("setting", setting(results, casadi));
    blocks.put("summary", summary);
    blocks.put("targets", programs.targets());
    blocks.put("rivals", programs.rivals());
    blocks.put("allocation", programs.allocation());
    blocks.put("jdk", programs.secondJdk());
    blocks.put("dual", duals.table());
    blocks.put("startup", startup.costs());
    blocks.put("break-even", startup.breakEven());
    blocks.put("scale", scaling.table());
    blocks.put("threads", bulk.threads());
    blocks.put("rounding", bulk.rounding());
    blocks.put("fit", bulk.fits());
    Map<String, String> charts = new LinkedHashMap<>();
    charts.put("hand", programs.handChart());
    charts.put("rivals", programs.rivalsChart());
    charts.put("first-calls", startup.chart());
    charts.put("scale", scaling.callChart());
    charts.put("compile", scaling.compileChart());

    String page = Files.readString(source.resolve(PAGE));
    boolean inPlace = Files.exists(destination) && Files.isSameFile(source, destination);
    for (var block : blocks.entrySet()) {
      String content = block.getValue().toString();
      // A copy must not pass the published figures off as this run's.
      if (!content.isEmpty() || !inPlace) {
        page = Page.fill(page, block.getKey(), content.isEmpty() ? "Not measured.\n" : content);
      }
    }
    for (var chart : charts.entrySet()) {
      if (!chart.getValue().isEmpty()) {
        Results.write(destination.resolve("charts/" + chart.getKey() + ".svg"), chart.getValue());
      }
    }
    Results.write(destination.resolve(PAGE), page);
    return summary.toString();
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
