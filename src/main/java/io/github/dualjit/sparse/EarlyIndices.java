package io.github.dualjit.sparse;

import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.CommandRewriter;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.List;

/**
 * Loads index data at the start of each body. Where it decides whether an earlier sum counts, that
 * sum's steps can then leave their slots out of the pattern.
 */
final class EarlyIndices extends CommandRewriter {
  private EarlyIndices(Routine routine) {
    super(routine.values());
  }

  static Routine of(Routine routine) {
    return routine.with(new EarlyIndices(routine).body(routine.body()));
  }

  @Override
  public List<Command> body(List<Command> given) {
    List<Command> body = super.body(given);
    List<Command> rest = new ArrayList<>();
    for (Command command : body) {
      if (!loadsIndex(command)) {
        rest.add(command);
      }
    }
    Variation late = new Variation(graph, rest);
    List<Command> early = new ArrayList<>();
    rest.clear();
    for (Command command : body) {
      boolean isEarly = loadsIndex(command) && !late.anyVaries(Commands.uses(command));
      (isEarly ? early : rest).add(command);
      if (!isEarly && command instanceof Load load) {
        late.add(load.value());
      }
    }
    early.addAll(rest);
    return early;
  }

  private static boolean loadsIndex(Command command) {
    return command instanceof Load load
        && load.from().storage().isInput()
        && load.from().storage().isWhole();
  }
}
