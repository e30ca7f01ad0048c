package io.github.dualjit.jmh.report;

import io.github.dualjit.jmh.result.Estimate;
import io.github.dualjit.jmh.result.Results;
import io.github.dualjit.jmh.result.Section;
import io.github.dualjit.jmh.workload.Contestant;
import io.github.dualjit.jmh.workload.Rounding;
import io.github.dualjit.jmh.workload.Workload;
import io.github.dualjit.jmh.workload.Workloads;
import java.util.Comparator;
import java.util.function.Function;

/** Work on long arrays: single precision, threads, rounding and whole fits. */
final class Bulk {
  private static final int LARGE_FIT = 1_000_000;
  private static final double FIT_TARGET = 3;

  private final Results results;

  Bulk(Results results) {
    this.results = results;
  }

  void addTargets(Table summary) {
    Estimate single = results.time(Section.PROGRAMS, "gauss-batch-float", Contestant.MASKED);
    Estimate full = results.time(Section.PROGRAMS, "gauss-batch", Contestant.MASKED);
    summary.row("`gauss-batch` in `float` over `double`", Target.atMost(single.over(full), 0.7));
  }

  Table threads() {
    Table table =
        new Table(
            "rows", "one thread", "two threads", "speed-up", "by hand", "over that", "target");
    for (String id : results.workloads(Section.THREADS)) {
      Estimate one = results.time(Section.THREADS, id, Contestant.MASKED);
      Estimate two = results.time(Section.THREADS, id, Contestant.TWO_THREADS);
      Estimate byHand =
          results
              .time(Section.THREADS, id, Contestant.HAND)
              .over(results.time(Section.THREADS, id, Contestant.HAND_IN_TWO_THREADS));
      table.row(
          Figures.exact(Workloads.named(id).size()),
          Figures.duration(one.value()),
          Figures.duration(two.value()),
          one.over(two),
          byHand,
          Target.atLeast(one.over(two).over(byHand), 0.9));
    }
    return table;
  }

  Table rounding() {
    Table table =
        new Table(
            "format",
            "`Rounder`",
            "cast to `double[]`",
            "cast to `float[]`",
            "over the first",
            "target",
            "over the second",
            "target");
    for (Rounding w : Workloads.roundings()) {
      Function<Contestant, Estimate> time =
          contestant -> results.time(Section.ROUNDING, w.id(), contestant).over(w.items());
      Estimate ours = time.apply(Contestant.ROUNDER);
      Estimate doubles = time.apply(Contestant.CAST_TO_DOUBLES);
      Estimate floats = time.apply(Contestant.CAST_TO_FLOATS);
      if (ours.isKnown()) {
        table.row(
            w.format().name(),
            ours,
            doubles,
            floats,
            Target.atMost(ours.over(doubles), 3),
            Target.atMost(ours.over(floats), 3));
      }
    }
    return table;
  }

  Table fits() {
    Table table =
        new Table(
            "rows",
            "adapter",
            "ours",
            "`Gradient`",
            "differences",
            "`Gradient` / ours",
            "differences / ours",
            "target for both");
    results.workloads(Section.FIT).stream()
        .map(Workloads::named)
        .sorted(Comparator.comparingInt(Workload::size))
        .forEach(
            fit -> {
              addFit(table, fit, Contestant.MASKED, "leastSquares");
              addFit(table, fit, Contestant.REDUCED, "reducedLeastSquares");
            });
    return table;
  }

  private void addFit(Table table, Workload fit, Contestant adapter, String method) {
    Estimate ours = results.time(Section.FIT, fit.id(), adapter);
    Estimate gradient = results.time(Section.FIT, fit.id(), Contestant.HIPPARCHUS);
    Estimate differences = results.time(Section.FIT, fit.id(), Contestant.DIFFERENCES);
    Estimate best = Estimate.exactly(Math.min(gradient.value(), differences.value()));
    table.row(
        Figures.exact(fit.size()),
        Figures.code(method),
        Figures.duration(ours.value()),
        Figures.duration(gradient.value()),
        Figures.duration(differences.value()),
        Figures.withInterval(gradient.over(ours)),
        Figures.withInterval(differences.over(ours)),
        fit.size() < LARGE_FIT ? "" : Target.atLeast(best.over(ours), FIT_TARGET).verdict());
  }
}
