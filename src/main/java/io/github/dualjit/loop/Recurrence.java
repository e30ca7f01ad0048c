package io.github.dualjit.loop;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Carry;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Command.Sum;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Storage;
import io.github.dualjit.routine.Variation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** What, in the body of a loop without arrays of its own, has to wait for earlier steps. */
final class Recurrence {
  /** The commands that only give values, and need no earlier step. */
  final List<Command> freeInputs = new ArrayList<>();

  private final Graph graph;
  private final Loop loop;
  private final Footprint footprint;
  private final Variation inside;
  private final Variation serial;
  // What only an inner loop or branch can name.
  private final Variation nested;

  Recurrence(Graph graph, Loop loop) {
    this.graph = graph;
    this.loop = loop;
    footprint = new Footprint(loop.body());
    inside = new Variation(graph, List.of(loop));
    BitSet carried = new BitSet();
    for (Carry carry : loop.carries()) {
      carried.set(carry.current());
    }
    serial = new Variation(graph, carried);
    BitSet hidden = Commands.allDefined(loop.body());
    for (Command command : loop.body()) {
      List<Command> alone = List.of(command);
      Footprint own = new Footprint(alone);
      boolean isFree =
          own.writes.isEmpty()
              && !readsEarlierSteps(own)
              && !serial.anyVaries(Commands.allUses(alone));
      if (isFree) {
        freeInputs.add(command);
      }
      for (int leaf : Commands.results(command)) {
        hidden.clear(leaf);
        if (!isFree) {
          serial.add(leaf);
        }
      }
    }
    nested = new Variation(graph, hidden);
  }

  private boolean readsEarlierSteps(Footprint some) {
    for (Map.Entry<Storage, List<Access>> reads : some.reads.entrySet()) {
      for (Access write : footprint.writes.getOrDefault(reads.getKey(), List.of())) {
        for (Access read : reads.getValue()) {
          if (!Footprint.areApart(read, write, graph, inside)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private boolean isCall(int node) {
    return graph.op(node).blockOwner() != null && inside.varies(node);
  }

  /** The whole-block calls that need no earlier step, without those that only they need. */
  int[] freeCalls() {
    IntList order = Nodes.order(graph, new BitSet(), Commands.allUses(List.of(loop)));
    BitSet calls = new BitSet();
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      calls.set(node, isCall(node) && !serial.varies(node) && !nested.varies(node));
    }
    return reached(calls, Commands.allUses(List.of(loop)));
  }

  /** Those of some nodes at which a walk from the roots would stop. */
  private int[] reached(BitSet stops, int[] roots) {
    IntList named = new IntList();
    named.addAll(roots);
    IntList order = Nodes.order(graph, (BitSet) stops.clone(), roots);
    for (int i = 0; i < order.size(); i++) {
      named.addAll(graph.operands(order.get(i)));
    }
    IntList found = new IntList();
    for (int node : named.toArray()) {
      if (node != NONE && stops.get(node)) {
        stops.clear(node);
        found.add(node);
      }
    }
    return found.toArray();
  }

  /**
   * A loop with the writes, inner loops and sums that no step needs, as far as they hold a loop or
   * a whole-block call that the rest does not.
   */
  Loop costlyEnds() {
    List<Command> ends = new ArrayList<>();
    List<Command> rest = new ArrayList<>();
    for (Command command : loop.body()) {
      (isEnd(command) ? ends : rest).add(command);
    }
    BitSet needed =
        neededBy(Pruning.inside(graph, new Loop(loop.range(), rest, List.of(), loop.carries())));
    List<Command> costly = new ArrayList<>();
    for (Command end : ends) {
      if (end instanceof Loop || callsBeyond(needed, Commands.allUses(List.of(end)))) {
        costly.add(end);
      }
    }
    List<Sum> sums = new ArrayList<>();
    for (Sum sum : loop.sums()) {
      if (callsBeyond(needed, sum.term())) {
        sums.add(sum);
      }
    }
    return new Loop(loop.range(), costly, sums, List.of());
  }

  private boolean isEnd(Command command) {
    Footprint own = new Footprint(List.of(command));
    boolean isEnd =
        !own.writes.isEmpty() && Commands.results(command).length == 0 && !readsEarlierSteps(own);
    for (Storage storage : own.writes.keySet()) {
      boolean hasNoOrder =
          footprint.isOnlyAddedInto(storage)
              || (!storage.isMutable && !footprint.addedInto.contains(storage));
      isEnd &= hasNoOrder && !footprint.reads.containsKey(storage);
    }
    return isEnd;
  }

  private BitSet neededBy(Loop some) {
    BitSet needed = new BitSet();
    Nodes.claim(graph, needed, Commands.allUses(List.of(some)));
    return needed;
  }

  private boolean callsBeyond(BitSet needed, int... roots) {
    IntList order = Nodes.order(graph, needed, roots);
    boolean calls = false;
    for (int i = 0; i < order.size(); i++) {
      calls |= isCall(order.get(i));
    }
    return calls;
  }

  /** The nodes that wait for earlier steps, and that the ends take from the core. */
  int[] handedOn(Loop core, Loop ends) {
    BitSet known = neededBy(core);
    int[] roots = Commands.allUses(List.of(ends));
    IntList order = Nodes.order(graph, new BitSet(), roots);
    BitSet stops = new BitSet();
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      stops.set(
          node,
          serial.varies(node) && !nested.varies(node) && (graph.isLeaf(node) || known.get(node)));
    }
    return reached(stops, roots);
  }
}
