package io.github.dualjit.sparse;

import io.github.dualjit.loop.Pruning;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Failures;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the commands with which binding notes each slot's number, plus one so that 0 is none. */
final class Recording extends SiteWriter {
  private final Storage records;
  private final Map<Body, Access> counters = new LinkedHashMap<>();

  private Recording(SlotForward forward, Sites sites, Storage records) {
    super(forward, sites);
    this.records = records;
  }

  /** A routine of whole numbers alone, which fills an array of zeros. */
  static Routine of(SlotForward forward, Sites sites, Storage records) {
    Recording recording = new Recording(forward, sites, records);
    Routine model = forward.routine;
    List<Command> commands = recording.write(model);
    for (Access counter : recording.counters.values()) {
      commands.add(0, new Store(counter, recording.wholes.of(0)));
      commands.add(0, new Allocate(counter.storage(), false));
    }
    Routine unchecked = Pruning.withoutWrites(model.with(commands), Failures.viewOf(model));
    return Pruning.of(unchecked, model.outputs(), List.of(records));
  }

  @Override
  void start(Body loop, Sites.Starts starts, Body parent, List<Command> into) {
    Access counter = Access.of(Storage.of("steps", Storage.Kind.WHOLE_SCRATCH));
    counters.put(loop, counter);
    into.add(new Load(loop.start, counter));
    into.add(new Store(counter, wholes.add(loop.start, loop.steps)));
    into.add(new Store(entry(records, starts.recordBase(), parent), loop.start));
  }

  @Override
  void finish(Body body, boolean isMirror, List<Command> into) {
    if (isMirror) {
      return;
    }
    Map<Integer, List<Command>> open = new HashMap<>();
    for (Sites.Recorded one : sites.recorded.getOrDefault(body, Map.of()).values()) {
      under(one.guard(), open, into)
          .add(new Store(entry(records, one.base(), body), wholes.plus(one.slot().number, 1)));
    }
  }
}
