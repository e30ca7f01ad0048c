package io.github.dualjit.routine;

import io.github.dualjit.program.Program;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Store;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a routine says that its method would throw: it adds a number other than zero into one cell,
 * and goes on. That keeps the steps of its loops independent.
 */
public final class Failures {
  private static final String NAME = "#failures";

  private Failures() {}

  public static Storage newCell() {
    return Storage.of(NAME, Storage.Kind.SCRATCH).shadow("");
  }

  public static boolean isCell(Storage storage) {
    return storage.name.equals(NAME);
  }

  /** Has the cell end up as the program's check. It is the first thing that a routine allocates. */
  static Routine reported(Routine routine) {
    List<Command> body = new ArrayList<>(routine.body());
    Access cell = cellOf(routine);
    for (Command command : Commands.all(body)) {
      if (command instanceof AddTo add && isCell(add.to().storage())) {
        int offset = routine.values().wholes.of(Program.CHECK);
        Access check = Access.of(Storage.view("check", Program.SCALARS, offset));
        body.add(new Store(check, routine.values().load(cell, body)));
        return routine.with(body);
      }
    }
    return routine.with(body.subList(1, body.size()));
  }

  static Access cellOf(Routine routine) {
    return Access.of(((Allocate) routine.body().get(0)).storage());
  }

  /** Where a routine reports its failures, or null if it has none. */
  public static @Nullable Storage viewOf(Routine routine) {
    for (Command command : routine.body()) {
      if (command instanceof Store store
          && store.to().storage().array == Program.SCALARS
          && !store.to().storage().equals(routine.outputs())) {
        return store.to().storage();
      }
    }
    return null;
  }
}
