package io.github.dualjit.schedule;

import io.github.dualjit.graph.Graph;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Where each node that outlives its step is kept. Constants have no place. */
final class Places {
  private final Graph graph;
  private final Families families;
  private final Map<Family, Integer> arrays = new HashMap<>();
  private final Map<Integer, Integer> scalars = new HashMap<>();

  Places(Graph graph, Families families) {
    this.graph = graph;
    this.families = families;
  }

  boolean has(Family family) {
    return arrays.containsKey(family);
  }

  void put(Family family, int array) {
    arrays.put(family, array);
  }

  void putScalar(int node, int index) {
    scalars.put(node, index);
  }

  int array(Family family) {
    return Objects.requireNonNull(arrays.get(family));
  }

  int array(int node) {
    Family family = families.of(node);
    if (family != null) {
      return array(family);
    }
    return graph.isLeaf(node) ? graph.port(node).number() : Program.SCALARS;
  }

  int index(int node) {
    if (families.of(node) != null) {
      return families.laneOf(node);
    }
    return graph.isLeaf(node) ? graph.position(node) : Objects.requireNonNull(scalars.get(node));
  }

  /** The line that brings a node into a step. */
  Line fetch(int node) {
    return graph.isConstant(node)
        ? new Line.Constant(graph.value(node))
        : new Line.Load(array(node), index(node));
  }
}
