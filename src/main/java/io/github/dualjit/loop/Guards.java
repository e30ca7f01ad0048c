package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Values;
import java.util.ArrayList;
import java.util.List;

/** Turns guarded loads and additions into branches. */
public final class Guards extends LoopPass {
  private final Values values;

  private Guards(Values values) {
    this.values = values;
  }

  public static Routine of(Routine routine) {
    return routine.with(new Guards(routine.values()).body(routine.body()));
  }

  private static int guardOf(Command command) {
    Access access = Commands.entry(command);
    return access == null ? NONE : access.guard();
  }

  @Override
  List<Command> body(List<Command> body) {
    List<Command> result = new ArrayList<>();
    for (int i = 0, end; i < body.size(); i = end) {
      Command command = body.get(i);
      int guard = guardOf(command);
      end = i + 1;
      while (guard != NONE && end < body.size() && guardOf(body.get(end)) == guard) {
        end++;
      }
      if (guard != NONE) {
        result.add(branch(guard, body.subList(i, end)));
      } else {
        copy(command, result);
      }
    }
    return result;
  }

  private Branch branch(int guard, List<Command> guarded) {
    Rewriter unguard =
        new Rewriter(values, true) {
          @Override
          public Access access(Access access) {
            return super.access(access.guardedBy(NONE));
          }
        };
    List<Command> then = unguard.body(guarded);
    List<Merge> merges = new ArrayList<>();
    for (Command command : guarded) {
      for (int leaf : Commands.results(command)) {
        int zero = values.graph.isWhole(leaf) ? values.wholes.of(0) : values.builder.zero();
        merges.add(new Merge(leaf, unguard.node(leaf), zero));
      }
    }
    return values.branch(guard, then, List.of(), merges);
  }
}
