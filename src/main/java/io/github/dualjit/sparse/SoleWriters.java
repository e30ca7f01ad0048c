package io.github.dualjit.sparse;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the stores that are, for each load that may read their entries, the only candidate. */
final class SoleWriters {
  private final Graph graph;
  private final IdentityHashMap<Command, Store> writerOf = new IdentityHashMap<>();
  private final Set<Command> sole = Collections.newSetFromMap(new IdentityHashMap<>());

  SoleWriters(Routine routine) {
    graph = routine.graph();
    Map<Storage, List<Command>> uses = new HashMap<>();
    for (Command command : Commands.all(routine.body())) {
      Access access = command instanceof Load load ? load.from() : Commands.target(command);
      if (access != null && access.storage().kind == Storage.Kind.SCRATCH) {
        uses.putIfAbsent(access.storage(), new ArrayList<>());
        uses.get(access.storage()).add(command);
      }
    }
    for (Command command : Commands.all(routine.body())) {
      // An entry that is read may be one that has never been stored.
      if (command instanceof Allocate allocate && allocate.zeroed()) {
        uses.remove(allocate.storage());
      }
    }
    for (List<Command> commands : uses.values()) {
      match(commands);
    }
  }

  boolean isSole(Command write) {
    return sole.contains(write);
  }

  /** Null if there is more than one candidate. */
  @Nullable Store of(Load load) {
    return writerOf.get(load);
  }

  /** Takes the loads and writes of one array, in order. */
  private void match(List<Command> commands) {
    for (Command command : commands) {
      if (command instanceof AddTo) {
        return;
      }
    }
    for (Command command : commands) {
      if (command instanceof Store) {
        sole.add(command);
      }
    }
    for (int i = 0; i < commands.size(); i++) {
      if (commands.get(i) instanceof Load load) {
        List<Store> candidates = new ArrayList<>();
        boolean precedesOne = false;
        for (int k = 0; k < commands.size(); k++) {
          if (commands.get(k) instanceof Store store && mayMeet(store.to(), load.from())) {
            candidates.add(store);
            precedesOne |= k > i;
          }
        }
        graph.budget().spend(commands.size());
        if (candidates.size() == 1 && !precedesOne) {
          writerOf.put(load, candidates.get(0));
        } else {
          for (Store store : candidates) {
            sole.remove(store);
          }
        }
      }
    }
  }

  private boolean mayMeet(Access a, Access b) {
    for (int i = 0; i < a.subscripts().length; i++) {
      int first = a.subscripts()[i];
      int second = b.subscripts()[i];
      if (first != second && graph.isWholeConstant(first) && graph.isWholeConstant(second)) {
        return false;
      }
    }
    return true;
  }
}
