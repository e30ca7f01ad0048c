package io.github.dualjit.layout;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Loads each entry of a wide body where it is needed, and again if that is much later. C2 moves no
 * load past a store, so it would otherwise copy them all to the stack and read them back.
 */
final class LateLoads {
  /** Fewer entries than this stay in registers. */
  private static final int FEWEST = 12;

  /** An entry that has not been used for this many items is loaded again. */
  private static final int LONGEST_WAIT = 24;

  private final List<Item> result = new ArrayList<>();
  private final Map<Integer, Item> loads = new LinkedHashMap<>();
  private final Map<Integer, Integer> lastUses = new HashMap<>();

  private LateLoads() {}

  /** Reorders a body that has no loop or branch, and leaves any other as it is. */
  static List<Item> of(Graph graph, List<Item> body) {
    Set<Storage> written = new HashSet<>();
    int count = 0;
    for (Item item : body) {
      if (item instanceof Item.Run run) {
        Command command = run.command();
        if (command instanceof Load) {
          count++;
        } else if (command instanceof Store || command instanceof AddTo) {
          written.add(Objects.requireNonNull(Commands.target(command)).storage());
        } else {
          return body;
        }
      }
    }
    return count < FEWEST ? body : new LateLoads().reorder(graph, body, written);
  }

  private List<Item> reorder(Graph graph, List<Item> body, Set<Storage> written) {
    for (Item item : body) {
      if (item instanceof Item.Compute compute) {
        supply(graph.operands(compute.node()));
      } else if (item instanceof Item.Run run) {
        if (run.command() instanceof Load load && canWait(load.from().storage(), written)) {
          loads.put(load.value(), item);
          continue;
        }
        supply(Placement.operands(run.command(), graph));
      }
      result.add(item);
    }
    // The rest are for the loop's sums and carries.
    loads.keySet().removeAll(lastUses.keySet());
    result.addAll(loads.values());
    return result;
  }

  private static boolean canWait(Storage array, Set<Storage> written) {
    return !array.isWhole() && !array.isMutable && !written.contains(array);
  }

  private void supply(int[] operands) {
    for (int operand : operands) {
      Item load = loads.get(operand);
      if (load != null) {
        Integer last = lastUses.put(operand, result.size());
        if (last == null || result.size() - last > LONGEST_WAIT) {
          result.add(load);
        }
      }
    }
  }
}
