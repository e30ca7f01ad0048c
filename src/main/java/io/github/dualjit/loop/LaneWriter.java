package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.loop.LaneOperation.Kind;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Copy;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Merge;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import io.github.dualjit.routine.Variation;
import io.github.dualjit.routine.Wholes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns one strip of a loop inside out. Inner loops and branches, which all steps take alike, stay
 * as they are, and the work between them is done for all lanes by {@link LaneLoops}.
 */
public final class LaneWriter {
  private final Values values;
  private final Graph graph;
  private final Wholes wholes;
  private final Loop loop;
  private final int fits;

  private final LaneVariation varying;
  private final LaneLoops lanes;
  private final Map<Storage, Storage> widened = new HashMap<>();

  // The nodes that need no lane operation, or have one already.
  private final BitSet done = new BitSet();
  private final List<LaneOperation> pending = new ArrayList<>();
  private final Set<Storage> pendingWrites = new HashSet<>();

  /**
   * Prepares a strip of at most {@code width} steps.
   *
   * @param fits the condition under which the strip runs, and its arrays need memory
   */
  public LaneWriter(Values values, Loop loop, int width, int fits) {
    this.values = values;
    this.loop = loop;
    this.fits = fits;

    graph = values.graph;
    wholes = values.wholes;
    varying = new LaneVariation(graph, loop);
    int[] uses = Commands.allUses(List.of(loop));
    int[] users = new int[graph.size()];
    IntList order = Nodes.order(graph, new BitSet(), uses);
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      done.set(node, graph.isLeaf(node) || graph.isWhole(node) || !varying.nodes.varies(node));
      for (int operand : graph.operands(node)) {
        users[operand]++;
      }
    }
    for (int node : uses) {
      users[node]++;
    }
    lanes = new LaneLoops(values, loop.range(), width, varying.nodes, new Fission(graph, users));
  }

  /** Adds the strip's commands to a body, and returns the node for each of the loop's sums. */
  public int[] write(List<Command> into) {
    List<Command> body = new ArrayList<>();
    commands(loop.body(), body);
    for (Sum sum : loop.sums()) {
      compute(sum.term());
    }
    flush(body);
    int[] totals = new int[loop.sums().size()];
    for (int i = 0; i < totals.length; i++) {
      totals[i] = lanes.total(loop.sums().get(i), body);
    }
    // The copy drops the branches that only held a place.
    Rewriter tidy = new Rewriter(values, true);
    into.addAll(tidy.body(body));
    for (int i = 0; i < totals.length; i++) {
      totals[i] = tidy.node(totals[i]);
    }
    return totals;
  }

  private void commands(List<Command> body, List<Command> into) {
    for (Command command : body) {
      if (command instanceof Allocate allocate) {
        into.add(new Allocate(widen(allocate.storage()), allocate.zeroed()));
      } else if (command instanceof Load load) {
        load(load, into);
      } else if (command instanceof Store store) {
        write(command, store.to(), store.value(), into);
      } else if (command instanceof AddTo add) {
        write(command, add.to(), add.value(), into);
      } else if (command instanceof Loop inner) {
        loop(inner, into);
      } else {
        branch((Branch) command, into);
      }
    }
  }

  /** An array of one step, with a further dimension for the lanes if they differ in it. */
  private Storage widen(Storage storage) {
    if (!varying.arrays.contains(storage)) {
      return storage;
    }
    if (!widened.containsKey(storage)) {
      int[] dimensions = Arrays.copyOf(storage.dimensions, storage.dimensions.length + 1);
      dimensions[dimensions.length - 1] = wholes.select(fits, wholes.of(lanes.width), wholes.of(0));
      widened.put(storage, storage.reshaped(dimensions));
    }
    return widened.get(storage);
  }

  private Access widen(Access access) {
    if (!varying.arrays.contains(access.storage())) {
      return access;
    }
    int[] subscripts = Arrays.copyOf(access.subscripts(), access.subscripts().length + 1);
    subscripts[subscripts.length - 1] = wholes.subtract(loop.index(), loop.range().from());
    return access.in(widen(access.storage())).at(subscripts);
  }

  /** Whether each lane's entry is the one after that of the lane before. */
  private boolean isContiguous(Access access) {
    int stepping = varying.steppingDimension(access);
    return stepping != NONE && stepping == access.subscripts().length - 1;
  }

  /** Whether each lane's entry is its own in a buffer. */
  private boolean isLane(Access access) {
    if (access.storage().kind != Storage.Kind.BUFFER) {
      return false;
    }
    int lane = wholes.subtract(loop.index(), loop.range().from());
    Affine gap = Affine.difference(graph, access.subscripts()[0], lane);
    return gap.isConstant() && gap.constant() == 0;
  }

  private void load(Load load, List<Command> into) {
    Access from = widen(load.from());
    if (!varying.nodes.varies(load.value())) {
      into.add(load);
    } else if (from.storage().isWhole()) {
      lanes.repeat(load);
    } else if (isLane(from)) {
      lanes.holdIn(load.value(), from.storage());
    } else {
      if (pendingWrites.contains(from.storage())) {
        flush(into);
      }
      int stepping =
          from.storage().kind == Storage.Kind.DATA ? varying.steppingDimension(from) : NONE;
      Kind kind = stepping != NONE || isContiguous(from) ? Kind.BLOCK : Kind.SCALAR;
      from = stepping == NONE ? from : from.in(from.storage().turned(stepping));
      pending.add(new LaneOperation(kind, load.value(), new int[0], new Load(load.value(), from)));
    }
  }

  private void write(Command command, Access given, int value, List<Command> into) {
    if (given.storage().isMutable && mustPrecede(command, given.storage())) {
      flush(into);
    }
    if (varying.isLocal(given.storage()) && !varying.arrays.contains(given.storage())) {
      into.add(command);
      return;
    }
    Access to = widen(given);
    boolean adds = command instanceof AddTo;
    // Additions into values keep their order, and follow the store that they add to.
    if (!pendingWrites.add(to.storage()) && adds && !to.storage().isDerivative) {
      flush(into);
      pendingWrites.add(to.storage());
    }
    if (!adds && isLane(to)) {
      boolean isNew = !done.get(value) && lanes.prefer(value, to.storage());
      compute(value);
      if (!isNew) {
        effect(Kind.VECTOR, new Store(to, value), value);
      }
    } else if (adds) {
      effect(
          varying.nodes.anyVaries(to.subscripts()) && !isContiguous(to)
              ? Kind.SCALAR
              : Kind.CLOSING,
          new AddTo(to, value),
          value);
    } else {
      // A buffer cannot hold the whole numbers that a tape may keep.
      boolean copies = isContiguous(to) && !to.storage().isWhole();
      effect(copies ? Kind.CLOSING : Kind.SCALAR, new Store(to, value), value);
    }
  }

  /** Whether something pending has to be done before a write to a mutable array. */
  private boolean mustPrecede(Command write, Storage given) {
    Storage storage = widen(given);
    for (LaneOperation operation : pending) {
      Command other = operation.command();
      Access access =
          other instanceof Load load ? load.from() : other == null ? null : Commands.target(other);
      if (access != null
          && access.storage().equals(storage)
          && !(other instanceof AddTo && write instanceof AddTo)) {
        return true;
      }
    }
    return false;
  }

  private void effect(Kind kind, Command command, int value) {
    compute(value);
    pending.add(new LaneOperation(kind, NONE, varyingOf(value), command));
  }

  private int[] varyingOf(int... nodes) {
    IntList found = new IntList();
    for (int node : nodes) {
      if (varying.nodes.varies(node) && !graph.isWhole(node)) {
        found.add(node);
      }
    }
    return found.toArray();
  }

  private void compute(int root) {
    IntList order = varying.nodes.varies(root) ? Nodes.claim(graph, done, root) : new IntList();
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      pending.add(
          new LaneOperation(
              LaneOperation.kindOf(graph.op(node)), node, varyingOf(graph.operands(node)), null));
    }
  }

  private void flush(List<Command> into) {
    lanes.write(pending, into);
    pending.clear();
    pendingWrites.clear();
  }

  /** Computes what a loop or a branch needs from outside it. */
  private void computeInputs(Command command) {
    Variation inside = new Variation(graph, List.of(command));
    IntList order = Nodes.order(graph, done, Commands.allUses(List.of(command)));
    for (int i = 0; i < order.size(); i++) {
      if (!inside.varies(order.get(i))) {
        compute(order.get(i));
      }
    }
  }

  private Access lane(Storage buffer) {
    return Access.of(buffer, wholes.subtract(loop.index(), loop.range().from()));
  }

  /** Gives a leaf a buffer, and begins to fill that. */
  private Storage begin(int leaf, int initial) {
    Storage buffer = lanes.newBuffer();
    lanes.holdIn(leaf, buffer);
    effect(Kind.VECTOR, new Store(lane(buffer), initial), initial);
    return buffer;
  }

  private void loop(Loop inner, List<Command> into) {
    computeInputs(inner);
    List<Sum> sums = new ArrayList<>();
    List<Carry> carries = new ArrayList<>();
    List<AddTo> additions = new ArrayList<>();
    List<Store> handovers = new ArrayList<>();
    for (Sum sum : inner.sums()) {
      if (varying.nodes.varies(sum.result())) {
        additions.add(new AddTo(lane(begin(sum.result(), sum.initial())), sum.term()));
      } else {
        sums.add(sum);
      }
    }
    for (Carry carry : inner.carries()) {
      if (varying.nodes.varies(carry.result())) {
        Storage buffer = begin(carry.current(), carry.initial());
        lanes.holdIn(carry.result(), buffer);
        handovers.add(new Store(Access.of(buffer, wholes.of(0)), carry.next()));
      } else {
        carries.add(carry);
      }
    }
    flush(into);
    List<Command> body = new ArrayList<>();
    commands(inner.body(), body);
    for (AddTo addition : additions) {
      effect(Kind.VECTOR, addition, addition.value());
    }
    // The next values are copied over only when nothing reads the current ones.
    List<Command> copies = new ArrayList<>();
    for (Store handover : handovers) {
      Storage next = lanes.newBuffer();
      effect(Kind.VECTOR, new Store(lane(next), handover.value()), handover.value());
      copies.add(new Copy(handover.to().in(next), handover.to(), lanes.count));
    }
    flush(body);
    body.addAll(copies);
    into.add(new Loop(inner.range(), body, sums, carries));
  }

  private void branch(Branch branch, List<Command> into) {
    computeInputs(branch);
    flush(into);
    List<Merge> merges = new ArrayList<>();
    IdentityHashMap<Merge, Storage> buffers = new IdentityHashMap<>();
    for (Merge merge : branch.merges()) {
      if (varying.nodes.varies(merge.result())) {
        buffers.put(merge, lanes.newBuffer());
        lanes.holdIn(merge.result(), buffers.get(merge));
      } else {
        merges.add(merge);
      }
    }
    List<List<Command>> arms = List.of(new ArrayList<>(), new ArrayList<>());
    for (int arm = 0; arm < 2; arm++) {
      commands(Commands.bodies(branch).get(arm), arms.get(arm));
      for (Merge merge : branch.merges()) {
        int value = arm == 0 ? merge.then() : merge.otherwise();
        if (buffers.containsKey(merge)) {
          effect(Kind.VECTOR, new Store(lane(buffers.get(merge)), value), value);
        }
      }
      flush(arms.get(arm));
    }
    into.add(values.branch(branch.condition(), arms.get(0), arms.get(1), merges));
  }
}
