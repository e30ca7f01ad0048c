package io.github.dualjit.jmh.report;

import io.github.dualjit.jmh.chart.LineChart;
import io.github.dualjit.jmh.chart.Series;
import io.github.dualjit.jmh.result.Estimate;
import io.github.dualjit.jmh.result.Metric;
import io.github.dualjit.jmh.result.Results;
import io.github.dualjit.jmh.result.Section;
import io.github.dualjit.jmh.workload.Contestant;
import io.github.dualjit.jmh.workload.Workload;
import io.github.dualjit.jmh.workload.Workloads;
import java.util.Comparator;
import java.util.List;

/** The cost of Rosenbrock's gradient against the number of variables. */
final class Scaling {
  private final Results results;
  private final List<Workload> sizes;

  Scaling(Results results) {
    this.results = results;
    sizes =
        results.workloads(Section.SCALE).stream()
            .map(Workloads::named)
            .sorted(Comparator.comparingInt(Workload::size))
            .toList();
  }

  private Estimate perTerm(Workload workload, Contestant contestant) {
    return results.time(Section.SCALE, workload.id(), contestant).over(workload.size() - 1);
  }

  private Estimate compilation(Workload workload, Contestant contestant) {
    return results.median(Section.SCALE, workload.id(), contestant, Metric.COLD_COMPILE);
  }

  Table table() {
    Table table =
        new Table("n", "masked", "by hand", "interpreter", "masked / hand", "cold compile, ms");
    for (Workload w : sizes) {
      table.row(
          Figures.exact(w.size()),
          perTerm(w, Contestant.MASKED),
          perTerm(w, Contestant.HAND),
          perTerm(w, Contestant.INTERPRETER),
          Figures.withInterval(perTerm(w, Contestant.MASKED).over(perTerm(w, Contestant.HAND))),
          compilation(w, Contestant.MASKED));
    }
    return table;
  }

  String callChart() {
    LineChart chart = new LineChart("Rosenbrock's gradient at each size", "variables", "ns a term");
    for (Workload w : sizes) {
      chart.add(Series.OURS, w.size(), perTerm(w, Contestant.MASKED).value());
      chart.add(Series.HAND, w.size(), perTerm(w, Contestant.HAND).value());
      chart.add(Series.INTERPRETER, w.size(), perTerm(w, Contestant.INTERPRETER).value());
    }
    return chart.svg();
  }

  String compileChart() {
    LineChart chart =
        new LineChart(
            "Rosenbrock's gradient from text to kernel in a fresh JVM", "variables", "ms");
    for (Workload w : sizes) {
      chart.add(Series.OURS, w.size(), compilation(w, Contestant.MASKED).value());
      chart.add(Series.INTERPRETER, w.size(), compilation(w, Contestant.INTERPRETER).value());
    }
    return chart.svg();
  }
}
