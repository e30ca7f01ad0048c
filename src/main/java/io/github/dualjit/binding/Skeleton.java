package io.github.dualjit.binding;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.InputArrays;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Size;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Wholes;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Place;
import io.github.dualjit.tree.ScriptFault;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What remains of a routine without its real numbers: loops, branches and subscripts. It knows on
 * which indices each of those depends, so that a walk need not repeat what cannot have changed.
 */
final class Skeleton {

  final Routine routine;
  final WholeMachine machine;
  final List<Task> tasks = new ArrayList<>();

  private final Graph graph;
  private final @Nullable WholeData data;
  private final Map<Storage, int[]> indexData = new HashMap<>();
  private final Map<Storage, long[]> dimensions = new HashMap<>();
  // For each leaf that data decides, the loops that it depends on.
  private final Map<Integer, Long> known = new HashMap<>();
  private final List<Range> running = new ArrayList<>();

  /** Without data, only what depends on constants is decided. */
  Skeleton(Routine routine, @Nullable WholeData data) {
    this.routine = routine;
    this.data = data;
    graph = routine.graph();
    List<Size> sizes = routine.values().sizes();
    machine = new WholeMachine(graph, data != null && data.isFromCode());
    for (int i = 0; data != null && i < sizes.size(); i++) {
      if (sizes.get(i) instanceof Size.Named named) {
        setSize(i, data.whole(named.name()));
      }
    }
  }

  void setSize(int position, long value) {
    int leaf = routine.values().sizeLeaf(position);
    known.put(leaf, 0L);
    machine.set(leaf, value);
  }

  /** Builds the tasks, once the sizes have been set. */
  Skeleton build() {
    build(routine.body(), tasks, 0, 0);
    return this;
  }

  private void build(List<Command> body, List<Task> into, int depth, long control) {
    for (Command command : body) {
      Access access = command instanceof Load ? Commands.source(command) : Commands.target(command);
      if (command instanceof Loop loop) {
        into.add(loop(loop, depth, control));
      } else if (command instanceof Branch branch) {
        into.add(branch(branch, depth, control));
      } else if (command instanceof Allocate allocate) {
        int[] nodes = allocate.storage().isScratch() ? new int[0] : allocate.storage().dimensions;
        into.add(task(command, control, 0, nodes));
      } else if (access != null) {
        boolean isIndex = access.storage().kind == Storage.Kind.INDEX;
        boolean readable = isIndex ? hasEntries(access.storage()) : !access.storage().isWhole();
        int[] nodes = Arrays.copyOf(access.subscripts(), readable ? access.subscripts().length : 0);
        Task task = task(command, control, 0, nodes);
        if (command instanceof Load load && task.givesWhole()) {
          known.put(load.value(), task.dependence());
        }
        into.add(task);
      }
    }
  }

  private boolean hasEntries(Storage index) {
    // The table of a free array's positions decides nothing else.
    if (data != null && !InputArrays.isTable(index)) {
      indexData.put(index, data.indices(index.name));
    }
    return indexData.containsKey(index);
  }

  private Task loop(Loop loop, int depth, long control) {
    Range range = loop.range().outer() == null ? loop.range() : loop.range().outer();
    int[] bounds = range.isDynamic() ? new int[0] : new int[] {range.from(), range.to()};
    Task task = task(loop, control, 1L << depth, bounds);
    if (task.isDecided()) {
      known.put(loop.index(), task.dependence() | task.bit);
    }
    build(loop.body(), task.body, depth + 1, task.dependence());
    return task;
  }

  private Task branch(Branch branch, int depth, long control) {
    Task task = task(branch, control, 0, branch.condition());
    build(branch.then(), task.body, depth, task.dependence());
    build(branch.otherwise(), task.otherwise, depth, task.dependence());
    for (Merge merge : branch.merges()) {
      if (task.isDecided() && graph.isWhole(merge.result())) {
        Task arms = task(branch, task.dependence(), 0, merge.then(), merge.otherwise());
        if (arms.isDecided()) {
          task.merged.add(merge.result());
          task.mergePlans.add(arms.plans);
          known.put(merge.result(), arms.dependence());
        }
      }
    }
    return task;
  }

  private Task task(Command command, long control, long bit, int... nodes) {
    int[][] plans = new int[nodes.length][];
    long[] loops = new long[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      IntList order = Nodes.order(graph, new BitSet(), nodes[i]);
      for (int k = 0; k < order.size(); k++) {
        Long dependence = graph.isInput(order.get(k)) ? known.get(order.get(k)) : Long.valueOf(0);
        if (dependence == null || !Wholes.isExact(graph, order.get(k))) {
          return new Task(command, new int[0][], new long[0], control, bit);
        }
        loops[i] |= dependence;
      }
      plans[i] = machine.plan(nodes[i]);
    }
    return new Task(command, plans, loops, control, bit);
  }

  /** One of a task's whole numbers, which has to be valid. */
  long value(Task task, int plan, Place place) {
    long value = machine.run(task.plans[plan]);
    if (WholeMachine.isRefused(value)) {
      throw fault(place, machine.fault());
    }
    return value;
  }

  /** Where a loop starts, for 0, or the index that it stops short of, for 1. */
  long bound(Task loop, int which) {
    Place place = ((Loop) loop.command).range().place();
    long value = value(loop, which, place);
    if (value <= -Range.FARTHEST || value >= Range.FARTHEST) {
      throw fault(place, "a bound must lie within 2^30 of zero, but this is " + (value - which));
    }
    return value;
  }

  void enter(Task loop) {
    running.add(((Loop) loop.command).range());
  }

  void leave() {
    running.remove(running.size() - 1);
  }

  /** The arm of a decided branch that runs. */
  List<Task> arm(Task branch) {
    return value(branch, 0, ((Branch) branch.command).place()) != 0
        ? branch.body
        : branch.otherwise;
  }

  /** Sets a branch's whole results, after an arm has run. */
  @SuppressWarnings("ReferenceEquality") // the arms may be equal lists
  void merge(Task branch, List<Task> arm) {
    for (int i = 0; i < branch.merged.size(); i++) {
      machine.set(
          branch.merged.get(i), machine.run(branch.mergePlans.get(i)[arm == branch.body ? 0 : 1]));
    }
  }

  /** Notes the dimensions of a declared array. */
  void declare(Task allocation) {
    Allocate allocate = (Allocate) allocation.command;
    long[] lengths = new long[allocation.plans.length];
    for (int i = 0; i < lengths.length; i++) {
      lengths[i] = value(allocation, i, allocate.place());
      if (lengths[i] < 0) {
        throw fault(
            allocate.place(),
            "a dimension of " + Names.quote(allocate.storage().name) + " is " + lengths[i]);
      }
    }
    dimensions.put(allocate.storage(), lengths);
  }

  /** Null for a free array, and for one that the script defines. */
  long @Nullable [] dimensions(Storage storage) {
    if (!dimensions.containsKey(storage) && storage.kind == Storage.Kind.INDEX) {
      long[] lengths = new long[storage.dimensions.length];
      for (int i = 0; i < lengths.length; i++) {
        lengths[i] = machine.run(machine.plan(storage.dimensions[i]));
      }
      dimensions.put(storage, lengths);
    }
    return dimensions.get(storage);
  }

  int[] entries(Storage index) {
    return Objects.requireNonNull(indexData.get(index));
  }

  /** Reads an entry of index data. */
  void load(Task task) {
    Load load = (Load) task.command;
    Access access = load.from();
    long[] lengths = Objects.requireNonNull(dimensions(access.storage()));
    long position = 0;
    for (int i = 0; i < lengths.length && position >= 0; i++) {
      long subscript =
          access.guard() == NONE ? value(task, i, access.place()) : machine.run(task.plans[i]);
      position = subscript >= 0 && subscript < lengths[i] ? position * lengths[i] + subscript : -1;
    }
    // A walk also goes through the arms that a call would not take.
    if (position < 0 && access.guard() == NONE && !machine.wraps) {
      throw outside(task, access, lengths);
    }
    machine.set(load.value(), position < 0 ? 0 : entries(access.storage())[(int) position]);
  }

  ScriptFault outside(Task task, Access access, long @Nullable [] lengths) {
    String name = Names.shorten(access.storage().name);
    List<String> sides = new ArrayList<>();
    for (long length : lengths == null ? new long[0] : lengths) {
      sides.add(Long.toString(length));
    }
    String size = lengths == null ? "" : ", which has " + String.join(" x ", sides) + " entries";
    return fault(
        access.place(),
        entry(task, access) + " is outside " + name + size + "; subscripts count from 0");
  }

  /** An entry as a message shows it. */
  String entry(Task task, Access access) {
    long[] subscripts = new long[task.plans.length];
    for (int i = 0; i < subscripts.length; i++) {
      subscripts[i] = value(task, i, access.place());
    }
    return Names.shorten(access.storage().name) + Arrays.toString(subscripts);
  }

  /** A fault in the step that is being walked. */
  ScriptFault fault(Place place, String detail) {
    List<String> indices = new ArrayList<>();
    for (Range range : running) {
      if (known.containsKey(range.index())) {
        indices.add(Names.shorten(range.name()) + " = " + machine.get(range.index()));
      }
    }
    return new ScriptFault(
        place, indices.isEmpty() ? detail : "at " + String.join(", ", indices) + ", " + detail);
  }
}
