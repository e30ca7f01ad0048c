package io.github.dualjit.sparse;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.loop.Affine;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Allocate;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Command.Store;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Rewriter;
import io.github.dualjit.routine.Routine;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Values;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The gradients of the entries of a model's own arrays. A store is <em>inlined</em> if its readers
 * know that their entry is from it, and its variables follow from the subscripts: its partials then
 * go in arrays beside the values, and the readers get its slots. Any other entry is a vertex.
 */
final class ArrayGradients {
  /** Every reader's derivatives are unrolled for each slot. */
  private static final int MOST_SLOTS = 24;

  /** One array, with the body that it lives in. */
  private static final class Array {
    final Body home;
    final List<Command> homeCommands;
    final Space vertices;
    final List<Storage> partials = new ArrayList<>();

    Array(Body home, List<Command> homeCommands, Space vertices) {
      this.home = home;
      this.homeCommands = homeCommands;
      this.vertices = vertices;
    }
  }

  /** For each subscript of a store, the leaf that it determines, or none. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Inlined(Access to, int[] leaves, List<Partial> gradient) {}

  private final Values values;
  private final Graph graph;
  private final Slots slots;
  private final SoleWriters writers;
  private final Map<Storage, Array> arrays = new HashMap<>();
  private final IdentityHashMap<Command, Inlined> inlined = new IdentityHashMap<>();
  private final Map<Integer, Body> homeOfLeaf = new HashMap<>();
  private final Map<Integer, Access> gathers = new HashMap<>();
  private final Map<List<Object>, Integer> loaded = new HashMap<>();

  ArrayGradients(Routine model, Slots slots) {
    this.slots = slots;
    values = model.values();
    graph = values.graph;
    writers = new SoleWriters(model);
  }

  void allocate(Storage storage, Body body, List<Command> commands) {
    int[] dimensions = IntList.joined(new int[] {body.length}, storage.dimensions);
    arrays.put(storage, new Array(body, commands, slots.newVertices(dimensions)));
  }

  void noteLeaf(int leaf, Body body) {
    homeOfLeaf.put(leaf, body);
  }

  /** Takes note of a whole number that is loaded. */
  void noteLoad(Load load, Body body) {
    noteLeaf(load.value(), body);
    if (load.from().storage().isInput()) {
      gathers.put(load.value(), load.from());
      loaded.put(load.from().key(), load.value());
    }
  }

  private Array arrayOf(Access access) {
    return Objects.requireNonNull(arrays.get(access.storage()));
  }

  Slot vertex(Access entry) {
    Array array = arrayOf(entry);
    int[] run = {array.home.position};
    return slots.of(array.vertices, NONE, IntList.joined(run, entry.subscripts()));
  }

  boolean mayInline(Command write) {
    return writers.isSole(write);
  }

  /** Stores the partials of a write if it can be inlined, and returns whether it can. */
  boolean inline(Command write, List<Partial> gradient, List<Command> into) {
    if (!mayInline(write) || gradient.size() > MOST_SLOTS) {
      return false;
    }
    Access to = ((Store) write).to();
    Array array = arrayOf(to);
    int[] leaves = new int[to.subscripts().length];
    BitSet determined = new BitSet();
    for (int i = 0; i < leaves.length; i++) {
      leaves[i] = leafDeterminedBy(to.subscripts()[i], array.home);
      if (leaves[i] != NONE) {
        determined.set(leaves[i]);
      }
    }
    for (Partial partial : gradient) {
      if (partial.slot().isVertex() || !areKnown(partial.slot().nodes(), array.home, determined)) {
        return false;
      }
    }
    inlined.put(write, new Inlined(to, leaves, gradient));
    for (int k = 0; k < gradient.size(); k++) {
      if (!graph.isConstant(gradient.get(k).node())) {
        into.add(new Store(partialOf(to, k), gradient.get(k).node()));
      }
    }
    return true;
  }

  private Access partialOf(Access entry, int k) {
    Array array = arrayOf(entry);
    while (array.partials.size() <= k) {
      Storage shadow = entry.storage().shadow("." + array.partials.size());
      array.partials.add(shadow);
      array.homeCommands.add(0, new Allocate(shadow, false));
    }
    return entry.in(array.partials.get(k));
  }

  /** The one leaf that a subscript adds to what every reader knows, or none. */
  private int leafDeterminedBy(int subscript, Body home) {
    int found = NONE;
    for (Map.Entry<Integer, Long> term : Affine.of(graph, subscript).terms().entrySet()) {
      if (!areKnown(new int[] {term.getKey()}, home, new BitSet())) {
        if (found != NONE || term.getValue() != 1 || !graph.isInput(term.getKey())) {
          return NONE;
        }
        found = term.getKey();
      }
    }
    return found;
  }

  /** Whether a reader can compute some nodes, from these leaves and from index data. */
  private boolean areKnown(int[] nodes, Body home, BitSet determined) {
    BitSet seen = (BitSet) determined.clone();
    IntList open = Nodes.claim(graph, seen, nodes);
    while (!open.isEmpty()) {
      int node = open.removeLast();
      if (graph.isInput(node) && !isVisible(node, home)) {
        Access gather = gathers.get(node);
        if (gather == null) {
          return false;
        }
        open.addAll(Nodes.claim(graph, seen, Commands.uses(new Load(node, gather))).toArray());
      }
    }
    return true;
  }

  private boolean isVisible(int leaf, Body from) {
    Body home = homeOfLeaf.get(leaf);
    return graph.port(leaf) == Port.SIZE || (home != null && from.isWithin(home));
  }

  /** That of a loaded entry. Adds the commands that it needs to the reader's. */
  List<Partial> gradient(Load load, Body body, List<Command> into) {
    Inlined store = inlined.get(writers.of(load));
    if (store == null) {
      return List.of(new Partial(vertex(load.from()), graph.constant(1)));
    }
    Rewriter reader = new Reader(store, load.from(), body, into);
    List<Partial> gradient = new ArrayList<>();
    for (Partial partial : store.gradient) {
      Slot slot = partial.slot();
      int[] subscripts = slot.subscripts.clone();
      for (int i = 0; i < subscripts.length; i++) {
        subscripts[i] = reader.node(subscripts[i]);
      }
      int node =
          graph.isConstant(partial.node())
              ? partial.node()
              : values.load(partialOf(load.from(), gradient.size()), into);
      gradient.add(new Partial(slots.of(slot.space, reader.node(slot.guard), subscripts), node));
    }
    return gradient;
  }

  /** Says what the whole numbers of a store were, in the terms of one who reads its entry. */
  private final class Reader extends Rewriter {
    private final Access from;
    private final Body body;
    private final List<Command> into;

    Reader(Inlined store, Access from, Body body, List<Command> into) {
      super(ArrayGradients.this.values, false);
      this.from = from;
      this.body = body;
      this.into = into;
      for (int i = 0; i < store.leaves.length; i++) {
        int leaf = store.leaves[i];
        if (leaf != NONE) {
          int rest = Affine.of(graph, store.to.subscripts()[i]).without(leaf, -1, values.wholes);
          replace(leaf, values.wholes.add(from.subscripts()[i], node(rest)));
        }
      }
    }

    @Override
    protected int intercept(int node) {
      Access gather = gathers.get(node);
      if (gather == null || isVisible(node, arrayOf(from).home)) {
        return NONE;
      }
      Access again = access(gather);
      again = again.guardedBy(slots.both(again.guard(), from.guard()));
      Integer known = loaded.get(again.key());
      if (known != null && isVisible(known, body)) {
        return known;
      }
      Load load = new Load(values.newWhole(), again);
      into.add(load);
      noteLoad(load, body);
      return load.value();
    }
  }
}
