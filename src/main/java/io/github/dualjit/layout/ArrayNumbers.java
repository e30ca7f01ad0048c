package io.github.dualjit.layout;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.program.Program;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Block;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Numbers a routine's arrays. Buffers whose uses do not overlap share one, to stay in cache. */
final class ArrayNumbers {
  /** Where a buffer is used: the places, from the top down, of its first command and its last. */
  private static final class Life {
    final Storage buffer;
    final int[] first;
    int[] last;

    Life(Storage buffer, int[] first) {
      this.buffer = buffer;
      this.first = first;
      last = first;
    }
  }

  /** By number from {@link Program#FIRST_FREE}, an array that has it. */
  final List<Storage> arrays = new ArrayList<>();

  private final Map<Storage, Integer> numbers = new HashMap<>();
  private final Map<Storage, Life> lives = new LinkedHashMap<>();
  private final IntList path = new IntList();
  // For each command, in the order of a listing, the last place inside it.
  private final IntList ends = new IntList();

  /** The {@code kept} arrays are used from outside, and get the first numbers. */
  ArrayNumbers(List<Command> body, List<Storage> kept) {
    for (Storage storage : kept) {
      of(storage);
    }
    survey(body);

    List<Life> all = new ArrayList<>(lives.values());
    long[] order = new long[2 * all.size()];
    for (int i = 0; i < all.size(); i++) {
      Life life = all.get(i);
      int differing = Arrays.mismatch(life.first, life.last);
      int depth = differing < 0 ? life.first.length - 1 : differing;
      order[2 * i] = (2L * life.first[depth]) << 32 | i;
      order[2 * i + 1] = (2L * ends.get(life.last[depth]) + 1) << 32 | i;
    }
    Arrays.sort(order);
    Map<Integer, IntList> freeByLength = new HashMap<>();
    for (long event : order) {
      Storage buffer = all.get((int) event).buffer;
      freeByLength.putIfAbsent(buffer.dimensions[0], new IntList());
      IntList free = freeByLength.get(buffer.dimensions[0]);
      if ((event >> 32) % 2 == 1) {
        free.add(of(buffer));
      } else if (free.isEmpty()) {
        of(buffer);
      } else {
        numbers.put(buffer, free.removeLast());
      }
    }
  }

  private void survey(List<Command> body) {
    for (Command command : body) {
      path.add(ends.size());
      ends.add(NONE);
      for (Access access : Commands.accesses(command)) {
        use(access);
      }
      if (command instanceof Block block) {
        for (Storage argument : block.arguments()) {
          use(argument);
        }
        use(block.result());
      }
      for (List<Command> inner : Commands.bodies(command)) {
        survey(inner);
      }
      ends.set(path.removeLast(), ends.size() - 1);
    }
  }

  private void use(Access access) {
    Storage.Either either = access.storage().either();
    if (either != null && either.spare() != null) {
      use(either.array());
      use(either.spare());
    } else {
      use(access.storage());
    }
  }

  private void use(Storage storage) {
    if (storage.kind != Storage.Kind.BUFFER || numbers.containsKey(storage)) {
      return;
    }
    int[] place = path.toArray();
    lives.putIfAbsent(storage, new Life(storage, place));
    lives.get(storage).last = place;
  }

  int of(Storage storage) {
    Storage.Either either = storage.either();
    if (either != null) {
      return of(either.array());
    }
    if (storage.kind == Storage.Kind.VIEW) {
      return storage.array;
    }
    Integer number = numbers.get(storage);
    if (number == null) {
      number = Program.FIRST_FREE + arrays.size();
      arrays.add(storage);
      numbers.put(storage, number);
    }
    return number;
  }
}
