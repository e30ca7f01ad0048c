package io.github.dualjit.reader;

import io.github.dualjit.binding.Execution;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.loop.Pruning;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Walker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Counts the steps of a loop that ends on nothing but its own numbers and data, by running it. */
final class ClosedLoop {
  /** It depends on something else. */
  static final long OPEN = -1;

  static final long ENDLESS = -2;

  private final Reading reading;
  private final Loop loop;

  ClosedLoop(Reading reading, Loop loop) {
    this.reading = reading;
    this.loop = loop;
  }

  long steps() {
    if (reading.origins.isFromPoint(loop.range().stop())) {
      return OPEN;
    }
    Values values = reading.values;
    Carry steps =
        new Carry(
            values.newWhole(),
            values.wholes.of(0),
            values.newWhole(),
            values.wholes.plus(loop.index(), 1));
    List<Carry> carries = new ArrayList<>(loop.carries());
    carries.add(steps);
    Storage result = Storage.of("steps", Storage.Kind.WHOLE_SCRATCH);
    List<Command> slice =
        Pruning.of(
            reading.graph,
            List.of(
                new Loop(loop.range(), loop.body(), List.of(), carries),
                new Store(Access.of(result), steps.result())),
            List.of(result));
    if (!isClosed(slice)) {
      return OPEN;
    }
    Execution run =
        new Execution(
            reading.graph,
            reading.data,
            reading.reader.caps.iterations(),
            new double[0],
            new double[0]);
    try {
      run.walk(slice);
      return (Long) run.valueOf(steps.result());
    } catch (Walker.Endless e) {
      return ENDLESS;
    }
  }

  private boolean isClosed(List<Command> slice) {
    Set<Storage> own = new HashSet<>();
    for (Command command : Commands.all(slice)) {
      if (command instanceof Allocate allocate) {
        own.add(allocate.storage());
      } else if (command instanceof Load load
          && !own.contains(load.from().storage())
          && !reading.data.containsKey(load.from().storage().name)) {
        return false;
      }
    }
    IntList outer = Nodes.order(reading.graph, Commands.allDefined(slice), Commands.allUses(slice));
    for (int i = 0; i < outer.size(); i++) {
      if (reading.graph.isInput(outer.get(i))) {
        return false;
      }
    }
    return true;
  }
}
