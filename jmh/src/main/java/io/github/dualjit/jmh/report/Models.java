package io.github.dualjit.jmh.report;

import io.github.dualjit.jmh.model.Example;
import io.github.dualjit.jmh.result.Estimate;
import io.github.dualjit.jmh.result.Results;
import io.github.dualjit.jmh.result.Section;
import io.github.dualjit.jmh.workload.Contestant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The structured models: each contestant's time over that of the hand-written code. */
final class Models {
  private static final List<Contestant> COLUMNS =
      List.of(
          Contestant.MASKED,
          Contestant.FROM_CODE,
          Contestant.VECTOR,
          Contestant.JAX,
          Contestant.CASADI);

  private final Results results;
  private final List<String> measured;

  Models(Results results) {
    this.results = results;
    measured = Example.ids().stream().filter(id -> time(id, Contestant.HAND).isKnown()).toList();
  }

  private Estimate time(String id, Contestant contestant) {
    return results.time(Section.MODELS, id, contestant);
  }

  private Estimate overHand(String id, Contestant contestant) {
    return time(id, contestant).over(time(id, Contestant.HAND));
  }

  Table table(Function<Estimate, String> figure) {
    Table table =
        new Table("model", "by hand", "from text", "from Java", "`VECTOR`", "JAX", "CasADi's C");
    for (String id : measured) {
      List<String> cells =
          new ArrayList<>(
              List.of(Figures.code(id), Figures.duration(time(id, Contestant.HAND).value())));
      COLUMNS.forEach(contestant -> cells.add(figure.apply(overHand(id, contestant))));
      table.row(cells.toArray());
    }
    if (!measured.isEmpty()) {
      List<String> cells = new ArrayList<>(List.of("geometric mean", ""));
      for (Contestant contestant : COLUMNS) {
        List<Estimate> ratios = measured.stream().map(id -> overHand(id, contestant)).toList();
        boolean isWhole = ratios.stream().allMatch(Estimate::isKnown);
        cells.add(figure.apply(isWhole ? Estimate.geometricMean(ratios) : Estimate.MISSING));
      }
      table.row(cells.toArray());
    }
    return table;
  }
}
