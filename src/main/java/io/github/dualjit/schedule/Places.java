package io.github.dualjit.schedule;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Element;
import io.github.dualjit.program.Line;
import io.github.dualjit.program.Program;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where each node that outlives its step is kept. Constants have no place. */
final class Places {
  private final Graph graph;
  private final Families families;
  // Both are indexed by a family's number.
  private final int[] arrays;
  private final int[] offsets;
  private final Map<Integer, Integer> scalars = new HashMap<>();

  Places(Graph graph, Families families) {
    this.graph = graph;
    this.families = families;
    arrays = IntList.filled(families.all().size() + 1, Graph.NONE);
    offsets = new int[arrays.length];
  }

  boolean has(Family family) {
    return array(family) != Graph.NONE;
  }

  void put(Family family, int array, int offset) {
    arrays[families.numberOf(family.lanes[0])] = array;
    offsets[families.numberOf(family.lanes[0])] = offset;
  }

  void putScalar(int node, int index) {
    scalars.put(node, index);
  }

  int array(Family family) {
    return arrays[families.numberOf(family.lanes[0])];
  }

  int array(int node) {
    int family = families.numberOf(node);
    if (family != 0) {
      return arrays[family];
    }
    return graph.isLeaf(node) ? graph.port(node).number() : Program.SCALARS;
  }

  int index(int node) {
    int family = families.numberOf(node);
    if (family != 0) {
      return offsets[family] + families.laneOf(node);
    }
    return graph.isLeaf(node) ? graph.position(node) : Objects.requireNonNull(scalars.get(node));
  }

  /** The index of each node, if they all stand in one array. */
  int @Nullable [] indicesInOneArray(int[] nodes) {
    int[] indices = new int[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      if (graph.isConstant(nodes[i]) || array(nodes[i]) != array(nodes[0])) {
        return null;
      }
      indices[i] = index(nodes[i]);
    }
    return indices;
  }

  /** The line that brings a node into a step. */
  Line fetch(int node) {
    return graph.isConstant(node)
        ? new Line.Constant(graph.value(node))
        : new Line.Load(Element.REAL, array(node), Address.fixed(index(node)));
  }
}
