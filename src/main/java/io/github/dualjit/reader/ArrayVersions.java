package io.github.dualjit.reader;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Begins a new array wherever all the entries of one are overwritten. A scratch array that each
 * step of a loop fills then belongs to that step, and no longer ties the steps together.
 */
final class ArrayVersions {
  /** Stores in more commands than this are not taken together. */
  private static final int LONGEST_FILL = 64;

  private final Values values;

  ArrayVersions(Values values) {
    this.values = values;
  }

  /** For each scratch array, the places of the commands that use it. */
  static Map<Storage, IntList> usesIn(List<Command> body) {
    Map<Storage, IntList> uses = new LinkedHashMap<>();
    for (int place = 0; place < body.size(); place++) {
      for (Command command : Commands.all(body.subList(place, place + 1))) {
        Access access = command instanceof Load load ? load.from() : Commands.target(command);
        if (access != null && access.storage().isMutable) {
          IntList places = uses.computeIfAbsent(access.storage(), key -> new IntList());
          if (places.isEmpty() || places.last() != place) {
            places.add(place);
          }
        }
      }
    }
    return uses;
  }

  /** Takes the arrays whose contents may be read after the body. */
  List<Command> split(List<Command> body, Set<Storage> needed) {
    Map<Integer, Set<Storage>> neededAfter = new HashMap<>();
    Map<Integer, List<Storage>> starts = new HashMap<>();
    for (Map.Entry<Storage, IntList> use : usesIn(body).entrySet()) {
      Storage array = use.getKey();
      boolean isNeeded = needed.contains(array);
      for (int k = use.getValue().size() - 1; k >= 0; k--) {
        int place = use.getValue().get(k);
        boolean isExposed = isExposed(body.get(place), array);
        if (isNeeded || (isExposed && body.get(place) instanceof Loop)) {
          neededAfter.computeIfAbsent(place, key -> new HashSet<>()).add(array);
        }
        boolean fills = fills(body, use.getValue(), k, array);
        if (fills && !needed.contains(array)) {
          starts.computeIfAbsent(place, key -> new ArrayList<>()).add(array);
        }
        isNeeded = !fills && (isNeeded || isExposed);
      }
    }
    ArrayRenaming renaming = new ArrayRenaming(values);
    List<Command> result = new ArrayList<>();
    for (int place = 0; place < body.size(); place++) {
      for (Storage array : starts.getOrDefault(place, List.of())) {
        result.add(new Allocate(renaming.rename(array, array.reshaped(array.dimensions)), false));
      }
      result.addAll(
          renaming.body(
              List.of(splitInside(body.get(place), neededAfter.getOrDefault(place, Set.of())))));
    }
    return result;
  }

  private Command splitInside(Command command, Set<Storage> needed) {
    if (command instanceof Loop loop) {
      return loop.with(split(loop.body(), needed));
    }
    return command instanceof Branch branch
        ? branch.with(split(branch.then(), needed), split(branch.otherwise(), needed))
        : command;
  }

  /**
   * Whether the commands from one of an array's uses on store all its entries before they read any.
   */
  private boolean fills(List<Command> body, IntList places, int first, Storage array) {
    StoredEntries stored = new StoredEntries(values.graph, array);
    for (int k = first; k < Math.min(places.size(), first + LONGEST_FILL); k++) {
      stored.add(body.get(places.get(k)));
      if (stored.hasOtherUses || !stored.areDistinct || stored.coverAll()) {
        break;
      }
    }
    return stored.coverAll() && !stored.hasOtherUses;
  }

  /** Whether a command may read what an array held before it. */
  private boolean isExposed(Command command, Storage array) {
    for (List<Command> body : Commands.bodies(command)) {
      IntList places = usesIn(body).getOrDefault(array, new IntList());
      boolean isOwn =
          body.stream()
              .anyMatch(
                  inner -> inner instanceof Allocate allocate && allocate.storage().equals(array));
      for (int k = 0; !isOwn && k < places.size() && !fills(body, places, k, array); k++) {
        if (isExposed(body.get(places.get(k)), array)) {
          return true;
        }
      }
    }
    return command instanceof Load || command instanceof AddTo;
  }
}
