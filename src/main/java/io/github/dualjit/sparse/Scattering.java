package io.github.dualjit.sparse;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.derive.Contraction;
import io.github.dualjit.derive.FinitenessCheck;
import io.github.dualjit.derive.PositiveZeros;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.program.Program;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the commands that take local derivatives to the matrix, or to their cells. */
final class Scattering extends SiteWriter {
  private final Storage entries;
  private final Storage places;
  private final Storage cells;
  private final Access check = Access.of(Storage.of("check", Storage.Kind.SCRATCH).shadow(""));
  private final boolean signsZeros;

  Scattering(SlotForward forward, Sites sites, Storage places, Storage cells, boolean masked) {
    super(forward, sites);
    int port = Port.SECOND_OUTPUT.number();
    int zero = wholes.of(0);
    entries = Storage.view("entries", port, zero, NONE).shadow("", port, zero);
    this.places = places;
    this.cells = cells;
    signsZeros = masked;
  }

  /**
   * Where each entry is stored once, the routine also returns a number that is finite only if they
   * all are. That spares a pass over a matrix that has left the cache.
   */
  Routine apply(Routine routine) {
    List<Command> commands = write(routine);
    if (!sites.accumulates) {
      commands.add(0, new Allocate(check.storage(), true));
      Storage result = Storage.view("result", Program.SCALARS, wholes.of(Program.RESULT));
      commands.add(new Store(Access.of(result), values.load(check, commands)));
    }
    return routine.with(commands);
  }

  @Override
  void start(Body loop, Sites.Starts starts, Body parent, List<Command> into) {
    into.add(new Load(loop.start, entry(places, starts.placeBase(), parent)));
  }

  @Override
  void finish(Body body, boolean isMirror, List<Command> into) {
    Map<Integer, List<Command>> open = new HashMap<>();
    Map<Integer, IntList> stored = new LinkedHashMap<>();
    for (Site site : (isMirror ? sites.byMirror : sites.byBody).getOrDefault(body, List.of())) {
      List<Command> commands = under(site.guard(), open, into);
      if (site.role() == Site.Role.ENTRIES) {
        scatter(site, values.load(entry(places, site), commands), commands);
      } else {
        commands.add(new Store(entry(cells, site), site.nodes()[0]));
      }
      if (!sites.accumulates) {
        stored.putIfAbsent(site.guard(), new IntList());
        stored.get(site.guard()).addAll(site.nodes());
      }
    }
    for (Map.Entry<Integer, IntList> some : stored.entrySet()) {
      int[] witnesses = FinitenessCheck.witnesses(graph, some.getValue().toArray());
      if (witnesses.length > 0) {
        int total =
            FinitenessCheck.total(
                graph, witnesses, !Contraction.isPossible(values.builder.arithmetic()));
        under(some.getKey(), open, into).add(new AddTo(check, total));
      }
    }
  }

  private Access entry(Storage table, Site site) {
    int run = wholes.multiply(site.body().position, wholes.of(site.stride()));
    return Access.of(table, wholes.add(site.base(), run));
  }

  private void scatter(Site site, int place, List<Command> into) {
    for (int k = 0; k < site.nodes().length; k++) {
      Access to = Access.of(entries, wholes.plus(place, k));
      int node = site.nodes()[k];
      into.add(
          sites.accumulates
              ? new AddTo(to, node)
              : new Store(to, signsZeros ? PositiveZeros.withPositiveZero(graph, node) : node));
    }
  }

  @Override
  public Loop loop(Loop given) {
    Loop loop = super.loop(given);
    if (loop.range().isMirror()) {
      loop.sums().addAll(bodyOf(loop, 0).mirrorSums);
    }
    return loop;
  }
}
