package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.routine.Command.Loop;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives each output its subscript: a formula in the indices where every step of a loop has equally
 * many, and otherwise a counter.
 */
final class OutputPlacement {
  private final Routine routine;
  private final Values values;
  private final Wholes wholes;
  private final Storage counter;

  private OutputPlacement(Routine routine) {
    this.routine = routine;
    values = routine.values();
    wholes = values.wholes;
    counter = Storage.of("written", Storage.Kind.WHOLE_SCRATCH);
  }

  static Routine of(Routine routine) {
    OutputPlacement placement = new OutputPlacement(routine);
    int zero = placement.wholes.of(0);
    if (placement.count(routine.body()) != NONE) {
      return routine.with(placement.place(routine.body(), zero));
    }
    List<Command> body = new ArrayList<>();
    body.add(new Command.Allocate(placement.counter, false));
    body.add(new Command.Store(Access.of(placement.counter), zero));
    body.addAll(placement.place(routine.body(), NONE));
    return routine.with(body);
  }

  private boolean isOutput(Command command) {
    return command instanceof Command.Store store && store.to().storage().equals(routine.outputs());
  }

  /** How many outputs a body has, or none if the steps of some loop differ in that. */
  private int count(List<Command> body) {
    int total = wholes.of(0);
    for (Command command : body) {
      if (command instanceof Loop loop) {
        int each = count(loop.body());
        if (each == NONE || new Variation(values.graph, List.of(loop)).varies(each)) {
          return NONE;
        }
        total = wholes.add(total, wholes.multiply(each, values.count(loop.range())));
      } else if (isOutput(command)) {
        total = wholes.plus(total, 1);
      }
    }
    return total;
  }

  /** Numbers the outputs from {@code first}, or by the counter if that is none. */
  private List<Command> place(List<Command> body, int first) {
    List<Command> placed = new ArrayList<>();
    int next = first;
    for (Command command : body) {
      int count = count(List.of(command));
      if (count == NONE) {
        placed.add(((Loop) command).with(place(((Loop) command).body(), NONE)));
        continue;
      }
      if (wholes.is(count, 0)) {
        placed.add(command);
        continue;
      }
      if (first == NONE) {
        next = values.load(Access.of(counter), placed);
        placed.add(new Command.Store(Access.of(counter), wholes.add(next, count)));
      }
      if (command instanceof Loop loop) {
        int step = wholes.subtract(loop.index(), loop.range().from());
        int start = wholes.add(next, wholes.multiply(step, count(loop.body())));
        placed.add(loop.with(place(loop.body(), start)));
      } else {
        Command.Store store = (Command.Store) command;
        placed.add(new Command.Store(store.to().at(next), store.value()));
      }
      next = wholes.add(next, count);
    }
    return placed;
  }
}
