package io.github.dualjit.jmh.report;

import io.github.dualjit.jmh.chart.LineChart;
import io.github.dualjit.jmh.chart.Series;
import io.github.dualjit.jmh.fork.FirstCalls;
import io.github.dualjit.jmh.result.Estimate;
import io.github.dualjit.jmh.result.Metric;
import io.github.dualjit.jmh.result.Results;
import io.github.dualjit.jmh.result.Section;
import io.github.dualjit.jmh.workload.Contestant;
import io.github.dualjit.jmh.workload.Program;
import io.github.dualjit.jmh.workload.Workloads;
import java.util.List;

/** Compilation, the first calls, and when the two have been repaid. */
final class Startup {
  private static final String CHARTED = "rosenbrock-grad-1000";

  private final Results results;
  private final Programs programs;
  private final List<Program> measured;

  Startup(Results results, Programs programs) {
    this.results = results;
    this.programs = programs;
    List<String> ids = results.workloads(Section.STARTUP);
    measured = Workloads.programs().stream().filter(p -> ids.contains(p.id())).toList();
  }

  private Estimate millis(String id, Contestant backend, String metric) {
    return results.median(Section.STARTUP, id, backend, metric);
  }

  /** Returns the milliseconds from the text to the end of a number of calls, in a fresh JVM. */
  private double total(String id, Contestant backend, int calls) {
    return millis(id, backend, Metric.COLD_COMPILE).value()
        + millis(id, backend, Metric.firstCalls(calls)).value();
  }

  void addTargets(Table summary) {
    Estimate first = results.time(Section.STARTUP, Section.FIRST_GRADIENT, Contestant.MASKED);
    summary.row(
        "A fresh JVM's first gradient, launch to exit, s", Target.atMost(first.over(1e9), 0.4));
    addCompileTarget(summary, "rosenbrock-grad-10", 2);
    addCompileTarget(summary, "rosenbrock-grad-1000", 20);
  }

  void addOverview(Table overview) {
    Estimate first = results.time(Section.STARTUP, Section.FIRST_GRADIENT, Contestant.MASKED);
    if (first.isKnown()) {
      overview.row(
          "A fresh JVM's first gradient, from launch to exit", Figures.duration(first.value()));
    }
    for (Program p : measured) {
      double cold = 1e6 * millis(p.id(), Contestant.MASKED, Metric.COLD_COMPILE).value();
      double warm = 1e6 * millis(p.id(), Contestant.MASKED, Metric.WARM_COMPILE).value();
      overview.row(
          "Compiling " + Figures.code(p.id()) + ", first in a JVM and later",
          Figures.duration(cold) + ", " + Figures.duration(warm));
    }
  }

  private void addCompileTarget(Table summary, String id, double bound) {
    summary.row(
        Figures.code(id) + " from text to kernel in a warm JVM, ms",
        Target.atMost(millis(id, Contestant.MASKED, Metric.WARM_COMPILE), bound));
  }

  Table costs() {
    Table table =
        new Table(
            "workload",
            "back end",
            "compile, cold",
            "compile, warm",
            "first call",
            "first 100",
            "first 10,000");
    for (Program p : measured) {
      for (Contestant backend : List.of(Contestant.MASKED, Contestant.INTERPRETER)) {
        table.row(
            Figures.code(p.id()),
            backend == Contestant.MASKED ? "bytecode" : "interpreter",
            millis(p.id(), backend, Metric.COLD_COMPILE),
            millis(p.id(), backend, Metric.WARM_COMPILE),
            millis(p.id(), backend, Metric.firstCalls(1)),
            millis(p.id(), backend, Metric.firstCalls(100)),
            millis(p.id(), backend, Metric.firstCalls(10_000)));
      }
    }
    return table;
  }

  Table breakEven() {
    Table table = new Table("workload", "calls in a fresh JVM", "calls at steady speeds");
    for (Program p : measured) {
      table.row(Figures.code(p.id()), observedBreakEven(p.id()), steadyBreakEven(p));
    }
    return table;
  }

  /** Finds the first count from which bytecode stays ahead, compilation included. */
  private String observedBreakEven(String id) {
    String answer = Figures.NONE;
    boolean ahead = false;
    for (int calls : FirstCalls.COUNTS) {
      double lead = total(id, Contestant.INTERPRETER, calls) - total(id, Contestant.MASKED, calls);
      if (lead < 0) {
        answer = "over " + Figures.exact(calls);
        ahead = false;
      } else if (lead >= 0 && !ahead) {
        answer = Figures.exact(calls);
        ahead = true;
      }
    }
    return answer;
  }

  private String steadyBreakEven(Program p) {
    double extraMillis =
        millis(p.id(), Contestant.MASKED, Metric.WARM_COMPILE).value()
            - millis(p.id(), Contestant.INTERPRETER, Metric.WARM_COMPILE).value();
    double savedNanos =
        p.items()
            * (programs.time(p, Contestant.INTERPRETER).value()
                - programs.time(p, Contestant.MASKED).value());
    if (savedNanos <= 0) {
      return "never";
    }
    double calls = Math.max(1, Math.ceil(1e6 * extraMillis / savedNanos));
    return calls < 100 ? Figures.exact(calls) : Figures.number(calls);
  }

  String chart() {
    LineChart chart =
        new LineChart("A fresh JVM on " + CHARTED, "calls", "ms in all, compilation included");
    for (int calls : FirstCalls.COUNTS) {
      chart.add(Series.OURS, calls, total(CHARTED, Contestant.MASKED, calls));
      chart.add(Series.INTERPRETER, calls, total(CHARTED, Contestant.INTERPRETER, calls));
    }
    return chart.svg();
  }
}
