package io.github.dualjit.layout;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Element;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Program;
import io.github.dualjit.routine.Values;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The places, in the arrays of scalars, of the values that pass from one step to another. */
final class Slots {
  int reals = Program.CHECK + 1;
  int wholes;

  private final Graph graph;
  private final Map<Integer, Integer> slots = new HashMap<>();

  /** The sizes come first among the whole numbers. */
  Slots(Values values) {
    graph = values.graph;
    for (; wholes < values.sizes().size(); wholes++) {
      slots.put(values.sizeLeaf(wholes), wholes);
    }
  }

  boolean has(int node) {
    return slots.containsKey(node);
  }

  Line load(int node) {
    if (!has(node)) {
      slots.put(node, graph.isWhole(node) ? wholes++ : reals++);
    }
    return graph.isWhole(node)
        ? new Line.Load(Element.LONG, Program.WHOLES, address(node))
        : new Line.Load(Element.REAL, Program.SCALARS, address(node));
  }

  Line store(int node, int line) {
    Line.Load load = (Line.Load) load(node);
    return new Line.Store(load.element(), load.array(), load.at(), line);
  }

  private Address address(int node) {
    return Address.fixed(Objects.requireNonNull(slots.get(node)));
  }
}
