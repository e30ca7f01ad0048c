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
 * every loop whose steps would only repeat it.
 */
final class Placement {
  private final Graph graph;
  private final Regions regions;
  private final BitSet placed = new BitSet();
  private final IntList trail = new IntList();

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
      for (Access access : new Access[] {Commands.source(command), Commands.target(command)}) {
        if (access != null) {
          Address parts = Addressing.partsOf(access, graph);
          operands.addAll(new int[] {parts.base(), parts.index()});
          addresses++;
        }
      }
      operands.addAll(Arrays.copyOfRange(uses, addresses, uses.length));
    }
    return operands.toArray();
  }

  List<Item> place(List<Command> body) {
    List<Item> items = new ArrayList<>();
    for (Command command : body) {
      compute(items, operands(command, graph));
      if (command instanceof Loop loop) {
        hoist(loop, items);
      }
      List<List<Item>> bodies = new ArrayList<>();
      for (List<Command> inner : Commands.bodies(command)) {
        int outside = trail.size();
        List<Item> own = place(inner);
        compute(own, Commands.yielded(command, bodies.size()));
        while (trail.size() > outside) {
          placed.clear(trail.removeLast());
        }
        bodies.add(own);
      }
      items.add(Item.Run.of(command, bodies));
    }
    return items;
  }

  private void hoist(Loop loop, List<Item> items) {
    IntList needed = new IntList();
    for (Command command : Commands.all(List.of(loop))) {
      needed.addAll(operands(command, graph));
      for (int i = 0; i < Commands.bodies(command).size(); i++) {
        needed.addAll(Commands.yielded(command, i));
      }
    }
    int start = regions.inside(loop, 0).start;
    IntList order = Nodes.order(graph, placed, needed.toArray());
    for (int i = 0; i < order.size(); i++) {
      if (regions.rank(order.get(i)) < start) {
        compute(items, order.get(i));
      }
    }
  }

  private void compute(List<Item> items, int... roots) {
    IntList order = Nodes.claim(graph, placed, roots);
    for (int i = 0; i < order.size(); i++) {
      trail.add(order.get(i));
      if (!graph.isLeaf(order.get(i))) {
        items.add(new Item.Compute(order.get(i)));
      }
    }
  }
}
