package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.loop.LaneOperation.Kind;
import io.github.dualjit.op.Ops;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.AddTo;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Carry;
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
  private final Strip strip;
  private final LaneLayout layout;
  private final LaneVariation varying;
  private final LanePlaces places;
  private final LaneLoops lanes;
  private final Map<Storage, Storage> widened = new HashMap<>();

  // The nodes that need no lane operation, or have one already.
  private final BitSet done = new BitSet();
  // The results of the last command, if that is a loop in the body that is being written.
  private final Set<Integer> justEnded = new HashSet<>();
  private final PendingOperations pending;
  private final int[] users;

  public LaneWriter(Values values, Loop loop, Strip strip, LaneLayout layout) {
    this.values = values;
    this.loop = loop;
    this.strip = strip;
    this.layout = layout;
    graph = values.graph;
    wholes = values.wholes;
    varying = new LaneVariation(graph, loop);
    int[] uses = Commands.allUses(List.of(loop));
    users = new int[graph.size()];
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
    places = new LanePlaces(values, loop.range(), strip, layout);
    Fission fission = new Fission(graph, users, layout.simd);
    lanes = new LaneLoops(values, loop.range(), strip, varying.nodes, places, fission);
    pending = new PendingOperations(graph, varying.nodes);
  }

  /** Adds the strip's commands to a body, and returns the node for each of the loop's sums. */
  public int[] write(List<Command> into) {
    List<Command> body = new ArrayList<>();
    commands(loop.body(), body);
    for (Sum sum : loop.sums()) {
      compute(sum.isValue() ? new int[] {sum.term()} : lanes.inputsOfSum(sum.term()));
    }
    flush(body);
    int[] totals = new int[loop.sums().size()];
    for (int i = 0; i < totals.length; i++) {
      Sum sum = loop.sums().get(i);
      if (sum.isValue()) {
        lanes.fold(sum, body);
      }
      totals[i] =
          sum.isValue()
              ? sum.result()
              : graph.add(Ops.ADD, sum.initial(), lanes.sum(sum.term(), body));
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
    BitSet overwritten = Overwrites.in(body, graph, varying.nodes);
    justEnded.clear();
    for (Command command : body) {
      if (command instanceof Allocate allocate) {
        into.add(new Allocate(widen(allocate.storage()), allocate.zeroed()));
      } else if (command instanceof Load load) {
        if (overwritten.get(load.value())) {
          lanes.pin(load);
        }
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
      justEnded.clear();
      for (int result :
          command instanceof Loop ? varyingOf(Commands.results(command)) : new int[0]) {
        justEnded.add(result);
      }
    }
  }

  /** An array of one step, with a further dimension for the lanes if they differ in it. */
  private Storage widen(Storage storage) {
    if (!varying.arrays.contains(storage)) {
      return storage;
    }
    if (!widened.containsKey(storage)) {
      widened.put(storage, layout.widened(storage, strip));
    }
    return widened.get(storage);
  }

  private Access widen(Access access) {
    if (!varying.arrays.contains(access.storage())) {
      return access;
    }
    int[] subscripts =
        IntList.joined(new int[] {wholes.of(0)}, access.subscripts(), new int[] {places.lane});
    return access.in(widen(access.storage())).at(subscripts);
  }

  /** Whether each lane's entry is the one after that of the lane before. */
  private boolean isContiguous(Access access) {
    int stepping = varying.steppingDimension(access);
    return stepping != NONE && stepping == access.subscripts().length - 1;
  }

  private void load(Load load, List<Command> into) {
    Access from = widen(load.from());
    if (!varying.nodes.varies(load.value())) {
      into.add(load);
    } else if (from.storage().isWhole()) {
      lanes.repeat(load);
    } else {
      if (pending.writes(from.storage())) {
        flush(into);
      }
      int stepping =
          from.storage().kind == Storage.Kind.DATA ? varying.steppingDimension(from) : NONE;
      Kind kind = stepping != NONE || isContiguous(from) ? Kind.BLOCK : Kind.SCALAR;
      from = stepping == NONE ? from : layout.byColumns(from, stepping, places.lane, strip);
      pending.add(new LaneOperation(kind, load.value(), new int[0], new Load(load.value(), from)));
    }
  }

  private void write(Command command, Access given, int value, List<Command> into) {
    Access to = widen(given);
    boolean adds = command instanceof AddTo;
    if (pending.mustPrecede(to.storage(), adds)) {
      flush(into);
    }
    if (varying.isLocal(given.storage()) && !varying.arrays.contains(given.storage())) {
      into.add(command);
    } else if (adds && !varying.nodes.anyVaries(to.subscripts())) {
      effect(Kind.CLOSING, new AddTo(to, value), lanes.inputsOfSum(value));
    } else if (adds) {
      effect(isContiguous(to) ? Kind.VECTOR : Kind.SCATTER, new AddTo(to, value), value);
    } else if (!isContiguous(to) || to.storage().isWhole()) {
      // A buffer cannot hold the whole numbers that a tape may keep.
      effect(Kind.SCALAR, new Store(to, value), value);
    } else if (!done.get(value) && places.isBuffer(to) && places.prefer(value, to.storage())) {
      compute(value);
    } else {
      boolean isInMemory = graph.isLeaf(value) || graph.op(value).blockOwner() != null;
      Kind kind = isInMemory && varying.nodes.varies(value) ? Kind.CLOSING : Kind.VECTOR;
      effect(kind, new Store(to, value), value);
    }
  }

  private void effect(Kind kind, Command command, int... inputs) {
    compute(inputs);
    pending.add(new LaneOperation(kind, NONE, varyingOf(inputs), command));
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

  private void compute(int... roots) {
    IntList order = Nodes.claim(graph, done, varyingOf(roots));
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      pending.add(
          new LaneOperation(
              LaneOperation.kindOf(graph.op(node), layout.simd),
              node,
              varyingOf(graph.operands(node)),
              null));
    }
  }

  private void flush(List<Command> into) {
    lanes.write(pending.take(), into);
  }

  /** Computes what a loop or a branch needs from outside it, and returns what varies inside. */
  private Variation computeInputs(Command command) {
    Variation inside = new Variation(graph, List.of(command));
    IntList order = Nodes.order(graph, done, Commands.allUses(List.of(command)));
    for (int i = 0; i < order.size(); i++) {
      if (!inside.varies(order.get(i))) {
        compute(order.get(i));
      }
    }
    return inside;
  }

  /** Adds up, before a loop, the lanes that each of its steps would add up alike. */
  private void sumInputs(Loop inner, Variation inside, List<Command> into) {
    for (Command command : inner.body()) {
      if (command instanceof AddTo add
          && !varying.isLocal(add.to().storage())
          && !varying.nodes.anyVaries(add.to().subscripts())
          && !inside.varies(lanes.summand(add.value()))) {
        lanes.sum(lanes.summand(add.value()), into);
      }
    }
  }

  /** Gives a leaf a buffer, and begins to fill that, unless it goes on from the loop before. */
  private Storage begin(int leaf, int initial) {
    if (justEnded.contains(initial) && users[initial] == 1) {
      places.holdIn(leaf, places.bufferOf(initial));
      return places.bufferOf(leaf);
    }
    Storage buffer = places.newBuffer();
    places.holdIn(leaf, buffer);
    effect(Kind.VECTOR, new Store(places.in(buffer), initial), initial);
    return buffer;
  }

  private void loop(Loop inner, List<Command> into) {
    Variation inside = computeInputs(inner);
    List<Sum> sums = new ArrayList<>();
    List<Carry> carries = new ArrayList<>();
    List<Command> updates = new ArrayList<>();
    List<Store> handovers = new ArrayList<>();
    for (Sum sum : inner.sums()) {
      if (varying.nodes.varies(sum.result())) {
        updates.add(new AddTo(places.in(begin(sum.result(), sum.initial())), sum.term()));
      } else {
        sums.add(sum);
      }
    }
    for (Carry carry : inner.carries()) {
      if (varying.nodes.varies(carry.result())) {
        Storage buffer = begin(carry.current(), carry.initial());
        places.holdIn(carry.result(), buffer);
        Store handover = new Store(places.in(buffer), carry.next());
        if (onlyFeedsItself(carry)) {
          updates.add(handover);
        } else {
          handovers.add(handover);
        }
      } else {
        carries.add(carry);
      }
    }
    flush(into);
    sumInputs(inner, inside, into);
    Map<Integer, Integer> outside = lanes.enter();
    List<Command> body = new ArrayList<>();
    commands(inner.body(), body);
    for (Command update : updates) {
      effect(
          Kind.VECTOR,
          update,
          update instanceof AddTo add ? add.value() : ((Store) update).value());
    }
    // The next values are copied over only when nothing reads the current ones.
    List<Command> copies = new ArrayList<>();
    for (Store handover : handovers) {
      Storage next = places.newBuffer();
      effect(Kind.VECTOR, new Store(places.in(next), handover.value()), handover.value());
      copies.add(places.copy(places.in(next), handover.to()));
    }
    flush(body);
    body.addAll(copies);
    lanes.leave(outside);
    into.add(new Loop(inner.range(), body, sums, carries));
  }

  /**
   * Whether a carried number is read once, on the way to its next value, and so may be overwritten.
   */
  private boolean onlyFeedsItself(Carry carry) {
    BitSet needed = new BitSet();
    Nodes.claim(graph, needed, carry.next());
    return users[carry.current()] == 1 && needed.get(carry.current());
  }

  private void branch(Branch branch, List<Command> into) {
    computeInputs(branch);
    flush(into);
    List<Merge> merges = new ArrayList<>();
    IdentityHashMap<Merge, Storage> buffers = new IdentityHashMap<>();
    for (Merge merge : branch.merges()) {
      if (varying.nodes.varies(merge.result())) {
        buffers.put(merge, places.newBuffer());
        places.holdIn(merge.result(), buffers.get(merge));
      } else {
        merges.add(merge);
      }
    }
    List<List<Command>> arms = List.of(new ArrayList<>(), new ArrayList<>());
    for (int arm = 0; arm < 2; arm++) {
      Map<Integer, Integer> outside = lanes.enter();
      commands(Commands.bodies(branch).get(arm), arms.get(arm));
      for (Merge merge : branch.merges()) {
        int value = arm == 0 ? merge.then() : merge.otherwise();
        if (buffers.containsKey(merge)) {
          effect(Kind.VECTOR, new Store(places.in(buffers.get(merge)), value), value);
        }
      }
      flush(arms.get(arm));
      lanes.leave(outside);
    }
    into.add(values.branch(branch.condition(), arms.get(0), arms.get(1), merges));
  }
}
