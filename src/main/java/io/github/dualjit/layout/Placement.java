package io.github.dualjit.layout;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.program.Address;
import io.github.dualjit.routine.Access;
import io.github.dualjit.routine.Command;
import io.github.dualjit.routine.Command.Branch;
import io.github.dualjit.routine.Command.Loop;
import io.github.dualjit.routine.Commands;
import io.github.dualjit.routine.Nodes;
import io.github.dualjit.routine.Regions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Decides where each node is computed: just before the first command that needs it, but outside
 * every loop whose steps would only repeat it. Arms of branches each compute their own, until that
 * makes up most of a large program.
 */
final class Placement {
  /** So many nodes may be computed again in any program, since an arm not taken costs nothing. */
  private static final int FREE_REPEATS = 4096;

  private final Graph graph;
  private final Regions regions;
  private final BitSet placed = new BitSet();
  private final IntList trail = new IntList();
  private final BitSet everComputed = new BitSet();
  private int firsts;
  private int repeats;

  Placement(Graph graph, List<Command> body) {
    this.graph = graph;
    regions = new Regions(graph, body);
  }

  /** The nodes that a command names in its own lines, before any of its bodies. */
  static int[] operands(Command command, Graph graph) {
    IntList operands = new IntList();
    if (command instanceof Loop loop) {
      operands.addAll(new int[] {loop.range().from(), loop.range().to()});
      operands.addAll(loop.initials());
    } else if (command instanceof Branch branch) {
      operands.add(branch.condition());
    } else {
      int[] uses = Commands.uses(command);
      int addresses = 0;
      for (Access access : Commands.accesses(command)) {
        Address parts = Addressing.partsOf(access, graph);
        operands.addAll(new int[] {parts.base(), parts.index(), Addressing.rowOf(access)});
        addresses += access.subscripts().length;
      }
      operands.addAll(Arrays.copyOfRange(uses, addresses, uses.length));
    }
    return operands.toArray();
  }

  List<Item> place(List<Command> body) {
    List<Item> items = new ArrayList<>();
    for (Command command : body) {
      compute(items, operands(command, graph));
      if (command instanceof Loop
          || (command instanceof Branch && repeats > FREE_REPEATS + firsts)) {
        hoist(command, items);
      }
      List<List<Item>> bodies = new ArrayList<>();
      for (List<Command> inner : Commands.bodies(command)) {
        int outside = trail.size();
        List<Item> own = place(inner);
        compute(own, Commands.closing(command, bodies.size()));
        while (trail.size() > outside) {
          placed.clear(trail.removeLast());
        }
        bodies.add(LateLoads.of(graph, own));
      }
      items.add(Item.Run.of(command, bodies));
    }
    return items;
  }

  /** Out of a branch it takes only what has been computed elsewhere too. */
  private void hoist(Command owner, List<Item> items) {
    IntList needed = new IntList();
    for (Command command : Commands.all(List.of(owner))) {
      needed.addAll(operands(command, graph));
      for (int i = 0; i < Commands.bodies(command).size(); i++) {
        needed.addAll(Commands.closing(command, i));
      }
    }
    int start = regions.inside(owner, 0).start;
    IntList order = Nodes.order(graph, placed, needed.toArray());
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      if (regions.rank(node) < start && (owner instanceof Loop || everComputed.get(node))) {
        compute(items, node);
      }
    }
  }

  private void compute(List<Item> items, int... roots) {
    IntList order = Nodes.claim(graph, placed, roots);
    for (int i = 0; i < order.size(); i++) {
      trail.add(order.get(i));
      if (!graph.isLeaf(order.get(i))) {
        items.add(new Item.Compute(order.get(i)));
        count(order.get(i));
      }
    }
  }

  private void count(int node) {
    if (everComputed.get(node)) {
      repeats++;
    } else {
      everComputed.set(node);
      firsts++;
    }
  }
}
