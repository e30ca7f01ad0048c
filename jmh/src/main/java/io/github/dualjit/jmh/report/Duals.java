package io.github.dualjit.jmh.report;

import io.github.dualjit.jmh.result.Estimate;
import io.github.dualjit.jmh.result.Metric;
import io.github.dualjit.jmh.result.Results;
import io.github.dualjit.jmh.result.Section;
import io.github.dualjit.jmh.workload.Contestant;
import io.github.dualjit.jmh.workload.DualOp;
import io.github.dualjit.jmh.workload.Workloads;
import java.util.List;

/** Single operations on dual numbers. */
final class Duals {
  private final Results results;
  private final List<DualOp> measured;

  Duals(Results results) {
    this.results = results;
    measured =
        Workloads.dualOps().stream().filter(op -> time(op, Contestant.MASKED).isKnown()).toList();
  }

  private Estimate time(DualOp op, Contestant contestant) {
    return results.time(Section.DUAL, op.id(), contestant).over(op.items());
  }

  private Target overHand(DualOp op) {
    Estimate ratio = time(op, Contestant.UNMASKED).over(time(op, Contestant.HAND));
    return Target.atMost(ratio, op.target().orElseThrow());
  }

  private Target maskCost(DualOp op) {
    return Target.atMost(time(op, Contestant.MASKED).over(time(op, Contestant.UNMASKED)), 1.3);
  }

  Estimate meanOverHand() {
    return Estimate.geometricMean(measured.stream().map(op -> overHand(op).measured()).toList());
  }

  List<Target> handTargets() {
    return measured.stream().map(this::overHand).toList();
  }

  List<Target> maskTargets() {
    return measured.stream().map(this::maskCost).toList();
  }

  Table table() {
    Table table =
        new Table(
            "operation",
            "N",
            "zero partials",
            "masked",
            "unmasked",
            "by hand",
            "unmasked / hand",
            "target",
            "mask cost",
            "target",
            "bytes, masked");
    for (DualOp op : measured) {
      table.row(
          Figures.code(op.operation().formula()),
          op.partials(),
          op.halfZero() ? "half" : "none",
          time(op, Contestant.MASKED),
          time(op, Contestant.UNMASKED),
          time(op, Contestant.HAND),
          overHand(op),
          maskCost(op),
          results.median(Section.DUAL, op.id(), Contestant.MASKED, Metric.BYTES));
    }
    return table;
  }
}
