package io.github.dualjit.jmh.report;

import io.github.dualjit.jmh.chart.RowChart;
import io.github.dualjit.jmh.chart.Series;
import io.github.dualjit.jmh.result.Casadi;
import io.github.dualjit.jmh.result.Estimate;
import io.github.dualjit.jmh.result.Metric;
import io.github.dualjit.jmh.result.Results;
import io.github.dualjit.jmh.result.Section;
import io.github.dualjit.jmh.workload.Contestant;
import io.github.dualjit.jmh.workload.Program;
import io.github.dualjit.jmh.workload.Workload;
import io.github.dualjit.jmh.workload.Workloads;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The whole programs: against hand-written code, the other contestants and CasADi. */
final class Programs {
  private static final int LARGE = 100;

  private final Results results;
  private final Casadi casadi;
  private final List<Program> measured;

  Programs(Results results, Casadi casadi) {
    this.results = results;
    this.casadi = casadi;
    measured =
        Workloads.programs().stream().filter(p -> time(p, Contestant.MASKED).isKnown()).toList();
  }

  /** Returns the nanoseconds of a call, or of a batch's row. */
  Estimate time(Workload program, Contestant contestant) {
    return results.time(sectionOf(contestant), program.id(), contestant).over(program.items());
  }

  private static Section sectionOf(Contestant contestant) {
    return switch (contestant) {
      case MASKED, UNMASKED, HAND -> Section.PROGRAMS;
      default -> Section.RIVALS;
    };
  }

  private Estimate overMasked(Program program, Contestant contestant) {
    return time(program, contestant).over(time(program, Contestant.MASKED));
  }

  private Target overHand(Program program) {
    Estimate ratio = time(program, Contestant.MASKED).over(time(program, Contestant.HAND));
    return Target.atMost(ratio, program.target().orElseThrow());
  }

  private Target maskCost(Program program) {
    Estimate ratio = time(program, Contestant.MASKED).over(time(program, Contestant.UNMASKED));
    return Target.atMost(ratio, program.size() >= LARGE ? 1.1 : 1.2);
  }

  private Estimate overCasadi(Program program, Contestant contestant, String variant) {
    return time(program, contestant).over(casadi.time(program.id(), variant));
  }

  List<Target> handTargets() {
    return measured.stream().map(this::overHand).toList();
  }

  List<Target> maskTargets() {
    return measured.stream().map(this::maskCost).toList();
  }

  void addMeans(Table summary) {
    addMean(
        summary,
        "Our time over hand-written Java's",
        p -> overHand(p).measured(),
        e -> Target.atMost(e, 0.6));
    addMean(
        summary, "Masked over unmasked", p -> maskCost(p).measured(), e -> Target.atMost(e, 1.05));
    addMean(
        summary,
        "Our interpreter's time over ours",
        p -> overMasked(p, Contestant.INTERPRETER),
        null);
    addMean(
        summary, "The tree walker's time over ours", p -> overMasked(p, Contestant.WALKER), null);
    addMean(
        summary,
        "Hipparchus's time over ours",
        p -> overMasked(p, Contestant.HIPPARCHUS),
        e -> Target.atLeast(e, 30));
    addMean(
        summary,
        "Our time over CasADi's C at `gcc -O3 -march=native`",
        p -> overCasadi(p, Contestant.MASKED, Casadi.OPTIMISED_C),
        e -> Target.atMost(e, 0.65));
    addMean(
        summary,
        "Our interpreter's time over CasADi's virtual machine's",
        p -> overCasadi(p, Contestant.INTERPRETER, Casadi.MACHINE),
        e -> Target.atMost(e, 1.5));
  }

  void addOverview(Table overview) {
    Function<Program, Estimate> hand = p -> time(p, Contestant.HAND);
    addRatio(overview, "Our time over hand-written Java's", p -> overHand(p).measured());
    addRatio(
        overview,
        "The same with `Backend.VECTOR`",
        p -> time(p, Contestant.VECTOR).over(hand.apply(p)));
    addRatio(
        overview,
        "Our time over that of CasADi's C",
        p -> overCasadi(p, Contestant.MASKED, Casadi.OPTIMISED_C));
    addRatio(overview, "`MASKED` over `UNMASKED`", p -> maskCost(p).measured());
    addRatio(
        overview, "Our interpreter's time over ours", p -> overMasked(p, Contestant.INTERPRETER));
    addRatio(overview, "Hipparchus's time over ours", p -> overMasked(p, Contestant.HIPPARCHUS));
  }

  private void addRatio(Table overview, String name, Function<Program, Estimate> ratio) {
    List<Estimate> ratios = measured.stream().map(ratio).filter(Estimate::isKnown).toList();
    if (!ratios.isEmpty()) {
      overview.row(
          name + ", geometric mean of " + ratios.size(),
          Figures.withInterval(Estimate.geometricMean(ratios)));
    }
  }

  private void addMean(
      Table summary,
      String name,
      Function<Program, Estimate> ratio,
      @Nullable Function<Estimate, Target> target) {
    List<Estimate> ratios = measured.stream().map(ratio).filter(Estimate::isKnown).toList();
    Estimate mean = Estimate.geometricMean(ratios);
    String label = name + (ratios.isEmpty() ? "" : ", geometric mean of " + ratios.size());
    if (target == null) {
      summary.row(label, Figures.withInterval(mean), "");
    } else {
      summary.row(label, target.apply(mean));
    }
  }

  Table targets() {
    Table table =
        new Table(
            "workload",
            "masked",
            "unmasked",
            "by hand",
            "masked / hand",
            "target",
            "mask cost",
            "target");
    for (Program p : measured) {
      table.row(
          Figures.code(p.id()),
          time(p, Contestant.MASKED),
          time(p, Contestant.UNMASKED),
          time(p, Contestant.HAND),
          overHand(p),
          maskCost(p));
    }
    return table;
  }

  Table rivals() {
    Table table =
        new Table(
            "workload",
            "masked",
            "`VECTOR`",
            "interpreter",
            "tree walker",
            "Hipparchus",
            "CasADi's machine",
            "CasADi's C",
            "interpreter / masked",
            "Hipparchus / masked");
    for (Program p : measured) {
      table.row(
          Figures.code(p.id()),
          time(p, Contestant.MASKED),
          time(p, Contestant.VECTOR),
          time(p, Contestant.INTERPRETER),
          time(p, Contestant.WALKER),
          time(p, Contestant.HIPPARCHUS),
          casadi.time(p.id(), Casadi.MACHINE),
          casadi.time(p.id(), Casadi.OPTIMISED_C),
          Figures.withInterval(overMasked(p, Contestant.INTERPRETER)),
          Figures.withInterval(overMasked(p, Contestant.HIPPARCHUS)));
    }
    return table;
  }

  Table allocation() {
    Table table =
        new Table(
            "workload",
            "masked",
            "unmasked",
            "interpreter",
            "by hand",
            "tree walker",
            "Hipparchus");
    for (Program p : measured) {
      table.row(
          Figures.code(p.id()),
          bytes(p, Contestant.MASKED),
          bytes(p, Contestant.UNMASKED),
          bytes(p, Contestant.INTERPRETER),
          bytes(p, Contestant.HAND),
          bytes(p, Contestant.WALKER),
          bytes(p, Contestant.HIPPARCHUS));
    }
    return table;
  }

  private Estimate bytes(Program program, Contestant contestant) {
    return results.median(sectionOf(contestant), program.id(), contestant, Metric.BYTES);
  }

  Table secondJdk() {
    Table table =
        new Table(
            "workload",
            "masked, first JDK",
            "masked, second JDK",
            "by hand, second JDK",
            "masked / hand, first JDK",
            "masked / hand, second JDK");
    for (Program p : Workloads.programs()) {
      Estimate masked = results.time(Section.JDK, p.id(), Contestant.MASKED).over(p.items());
      Estimate hand = results.time(Section.JDK, p.id(), Contestant.HAND).over(p.items());
      if (masked.isKnown()) {
        table.row(
            Figures.code(p.id()),
            time(p, Contestant.MASKED),
            masked,
            hand,
            overHand(p).measured(),
            Figures.withInterval(masked.over(hand)));
      }
    }
    return table;
  }

  String handChart() {
    RowChart chart =
        new RowChart(
            "DualJIT against Java written by hand",
            "time over the hand-written loop's (lower is faster)");
    for (Program p : measured) {
      chart.add(p.id(), Series.OURS, overHand(p).measured());
    }
    return chart.svg();
  }

  String rivalsChart() {
    RowChart chart =
        new RowChart(
            "How long the others take",
            "time over DualJIT's (right of the line is slower than DualJIT)");
    for (Program p : measured) {
      Estimate ours = time(p, Contestant.MASKED);
      chart.add(p.id(), Series.HAND, overMasked(p, Contestant.HAND));
      chart.add(p.id(), Series.CASADI, casadi.time(p.id(), Casadi.OPTIMISED_C).over(ours));
      chart.add(p.id(), Series.INTERPRETER, overMasked(p, Contestant.INTERPRETER));
      chart.add(p.id(), Series.HIPPARCHUS, overMasked(p, Contestant.HIPPARCHUS));
      chart.add(p.id(), Series.WALKER, overMasked(p, Contestant.WALKER));
    }
    return chart.svg();
  }
}
