package io.github.dualjit.reader;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command.Load;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where each node comes from: its body, the point, poison, and the loops that keep it unknown. */
final class Origins {
  private final Graph graph;
  private final Body top;
  private final List<Body> homes = new ArrayList<>();
  private final Map<Integer, Body> homeOfLeaf = new HashMap<>();
  private final Map<Integer, Access> loads = new HashMap<>();
  private final Map<Integer, Long> loopOfLeaf = new HashMap<>();
  private final Map<Integer, Cause> poison = new HashMap<>();
  private final Map<Storage, Set<Long>> writers = new HashMap<>();
  private final Set<Storage> arraysFromPoint = new HashSet<>();
  private final Set<Storage> poisonedArrays = new HashSet<>();
  private final Variation fromPoint;
  private final Variation poisoned;

  Origins(Graph graph, Body top) {
    this.graph = graph;
    this.top = top;
    fromPoint = new Variation(graph, new BitSet());
    poisoned = new Variation(graph, new BitSet());
  }

  /** Takes note of a leaf that a loop defines, from these nodes among others. */
  void define(int leaf, Body home, long loop, int... sources) {
    homeOfLeaf.put(leaf, home);
    loopOfLeaf.put(leaf, loop);
    inherit(leaf, sources);
  }

  void inherit(int leaf, int... sources) {
    if (fromPoint.anyVaries(sources)) {
      fromPoint.add(leaf);
    }
    if (poisoned.anyVaries(sources)) {
      poisoned.add(leaf);
    }
  }

  void define(Load load, Body home) {
    Storage from = load.from().storage();
    homeOfLeaf.put(load.value(), home);
    loads.put(load.value(), load.from());
    inherit(load.value(), Commands.uses(load));
    if (from.isViewOf(Port.POINT) || arraysFromPoint.contains(from)) {
      fromPoint.add(load.value());
    }
    if (poisonedArrays.contains(from)) {
      poisoned.add(load.value());
    }
  }

  void definePoison(int leaf, Cause cause) {
    poison.put(leaf, cause);
    poisoned.add(leaf);
  }

  void noteWrite(Storage storage, Body body, int... nodes) {
    if (fromPoint.anyVaries(nodes)) {
      arraysFromPoint.add(storage);
    }
    if (poisoned.anyVaries(nodes)) {
      poisonedArrays.add(storage);
    }
    for (Body each = body; each.parent != null; each = each.parent) {
      blame(storage, each.site);
    }
  }

  /** Says that an array holds what another does in each step of a loop. */
  void noteCopy(Storage original, Storage copy, long loop) {
    if (arraysFromPoint.contains(original)) {
      arraysFromPoint.add(copy);
    }
    blame(copy, loop);
  }

  /** Says that an array is in memory because of a loop. */
  void blame(Storage storage, long loop) {
    writers.computeIfAbsent(storage, key -> new LinkedHashSet<>()).add(loop);
  }

  /** The innermost body on which it depends. */
  Body home(int node) {
    for (int next = homes.size(); next <= node; next++) {
      Body home = top;
      for (int k = 0; k < graph.arity(next); k++) {
        Body other = home(graph.operand(next, k));
        home = other.depth > home.depth ? other : home;
      }
      homes.add(home);
    }
    return node == NONE
        ? top
        : graph.isInput(node) ? homeOfLeaf.getOrDefault(node, top) : homes.get(node);
  }

  /** What a leaf was loaded from, if it was. */
  @Nullable Access source(int leaf) {
    return loads.get(leaf);
  }

  boolean isFromScratch(int leaf) {
    Access source = loads.get(leaf);
    return source != null && source.storage().isScratch();
  }

  /** As far as is known by now: later steps of an open loop may still make it so. */
  boolean isFromPoint(int node) {
    return fromPoint.varies(node);
  }

  boolean isPoisoned(int node) {
    return poisoned.varies(node);
  }

  /** The cause of a leaf that is itself poison. */
  @Nullable Cause poisonOf(int leaf) {
    return poison.get(leaf);
  }

  /** The cause of some poison that a node is computed from. */
  @Nullable Cause poisonIn(int node) {
    IntList order = Nodes.order(graph, new BitSet(), node);
    for (int i = 0; i < order.size(); i++) {
      if (poison.containsKey(order.get(i))) {
        return poison.get(order.get(i));
      }
    }
    return null;
  }

  /** A loop without which a node might be a constant, other than those given; or else 0. */
  long culprit(int node, Set<Long> unrolled) {
    BitSet seen = new BitSet();
    IntList open = isFromPoint(node) ? new IntList() : Nodes.claim(graph, seen, node);
    while (!open.isEmpty()) {
      int leaf = open.removeLast();
      Access source = loads.get(leaf);
      List<Long> loops = new ArrayList<>();
      loops.add(loopOfLeaf.getOrDefault(leaf, 0L));
      if (source != null) {
        loops.addAll(writers.getOrDefault(source.storage(), Set.of()));
        open.addAll(Nodes.claim(graph, seen, source.subscripts()).toArray());
      }
      for (long loop : loops) {
        if (loop != 0 && !unrolled.contains(loop)) {
          return loop;
        }
      }
    }
    return 0;
  }
}
