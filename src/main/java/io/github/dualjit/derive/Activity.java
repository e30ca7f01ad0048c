package io.github.dualjit.derive;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which of a routine's values and arrays have derivatives: those that move in some direction, and
 * whose movement can reach an array that is wanted.
 */
public final class Activity {
  private final Graph graph;
  private final List<Command> commands;
  private final Map<Storage, Long> arrays;
  private final long[] directions;
  private final BitSet useful = new BitSet();
  private final Set<Storage> usefulArrays;
  private final IntList leaves = new IntList();
  private int known;
  private boolean changed;

  /** Takes the directions in which each input moves, as a bit for each. */
  Activity(Routine routine, Map<Storage, Long> inputs, Set<Storage> wanted) {
    graph = routine.graph();
    commands = Commands.all(routine.body());
    arrays = new HashMap<>(inputs);
    directions = new long[graph.size()];
    known = graph.size();
    usefulArrays = new HashSet<>(wanted);
    do {
      changed = false;
      spread(routine.body());
    } while (changed);
    do {
      changed = false;
      for (int i = commands.size() - 1; i >= 0; i--) {
        gather(commands.get(i));
      }
    } while (changed);
  }

  /** That of a model's outputs, by all its variables at once. */
  public static Activity of(Routine model) {
    Map<Storage, Long> inputs = new HashMap<>();
    for (Storage variable : model.variables()) {
      inputs.put(variable, 1L);
    }
    return new Activity(model, inputs, Set.of(model.outputs()));
  }

  /** The leaves that move. */
  public int[] leaves() {
    return leaves.toArray();
  }

  /** Which nodes depend on those. */
  public Variation moving() {
    BitSet moving = new BitSet();
    for (int leaf : leaves()) {
      moving.set(leaf);
    }
    return new Variation(graph, moving);
  }

  /** The directions in which a leaf's derivatives are needed. */
  public long of(int leaf) {
    return useful.get(leaf) ? directions[leaf] : 0;
  }

  /** Whether an operation moves, and its movement is needed. */
  public boolean reaches(int node) {
    return useful.get(node);
  }

  public long of(Storage storage) {
    return usefulArrays.contains(storage) ? arrays.getOrDefault(storage, 0L) : 0;
  }

  private void spread(List<Command> body) {
    for (Command command : body) {
      if (command instanceof Load load) {
        move(load.value(), arrays.getOrDefault(load.from().storage(), 0L));
      } else if (command instanceof Store store) {
        move(store.to().storage(), store.value());
      } else if (command instanceof AddTo add) {
        move(add.to().storage(), add.value());
      }
      for (List<Command> inner : Commands.bodies(command)) {
        spread(inner);
      }
      for (int[] flow : flows(command)) {
        move(flow[0], directionsOf(flow[1]));
      }
    }
  }

  /** Each leaf that a loop or a branch defines, with each node that it takes its value from. */
  private static List<int[]> flows(Command command) {
    List<int[]> flows = new ArrayList<>();
    if (command instanceof Loop loop) {
      for (Sum sum : loop.sums()) {
        flows.add(new int[] {sum.result(), sum.initial()});
        flows.add(new int[] {sum.result(), sum.term()});
      }
      for (Carry carry : loop.carries()) {
        flows.add(new int[] {carry.current(), carry.initial()});
        flows.add(new int[] {carry.current(), carry.next()});
        flows.add(new int[] {carry.result(), carry.current()});
      }
    } else if (command instanceof Branch branch) {
      for (Merge merge : branch.merges()) {
        flows.add(new int[] {merge.result(), merge.then()});
        flows.add(new int[] {merge.result(), merge.otherwise()});
      }
    }
    return flows;
  }

  private void move(int leaf, long more) {
    if ((more & ~directions[leaf]) != 0) {
      if (directions[leaf] == 0) {
        leaves.add(leaf);
      }
      directions[leaf] |= more;
      known = Math.min(known, leaf);
      changed = true;
    }
  }

  private void move(Storage storage, int value) {
    long before = arrays.getOrDefault(storage, 0L);
    long after = before | directionsOf(value);
    arrays.put(storage, after);
    changed |= after != before;
  }

  private long directionsOf(int node) {
    graph.budget().spend(Math.max(0, node - known) / 8);
    for (; known <= node; known++) {
      for (int k = 0; k < graph.arity(known); k++) {
        if (Dependence.mayFlow(graph.op(known), k)) {
          directions[known] |= directions[graph.operand(known, k)];
        }
      }
    }
    return directions[node];
  }

  private void gather(Command command) {
    if (command instanceof Load load && useful.get(load.value())) {
      changed |= usefulArrays.add(load.from().storage());
    } else if (command instanceof Store store && usefulArrays.contains(store.to().storage())) {
      need(store.value());
    } else if (command instanceof AddTo add && usefulArrays.contains(add.to().storage())) {
      need(add.value());
    }
    for (int[] flow : flows(command)) {
      if (useful.get(flow[0])) {
        need(flow[1]);
      }
    }
  }

  private void need(int root) {
    IntList pending = new IntList();
    pending.add(root);
    while (!pending.isEmpty()) {
      int node = pending.removeLast();
      if (!useful.get(node) && directionsOf(node) != 0) {
        useful.set(node);
        changed = true;
        for (int k = 0; k < graph.arity(node); k++) {
          if (Dependence.mayFlow(graph.op(node), k)) {
            pending.add(graph.operand(node, k));
          }
        }
      }
    }
  }
}
