package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans the copying that brings scattered nodes into one array. */
final class Router {
  /** Shorter runs are quicker copied one number at a time. */
  static final int SHORTEST_RUN = 12;

  private static final int CONSTANTS = -2;

  /** What one array contributes. */
  private record Share(IntList from, IntList to) {}

  private final Graph graph;
  private final Places places;
  private final Memory memory;
  private final List<Step> steps;

  Router(Graph graph, Places places, Memory memory, List<Step> steps) {
    this.graph = graph;
    this.places = places;
    this.memory = memory;
    this.steps = steps;
  }

  /** An array that begins with these nodes without any copying, or none. */
  int existing(int[] nodes) {
    boolean constants = true;
    for (int i = 0; constants && i < nodes.length; i++) {
      constants = graph.isConstant(nodes[i]);
    }
    if (constants) {
      return tableOf(nodes);
    }
    return areNeighbours(nodes, 0, nodes.length) && places.index(nodes[0]) == 0
        ? places.array(nodes[0])
        : NONE;
  }

  /** Whether some of the nodes follow each other in one array. */
  boolean areNeighbours(int[] nodes, int from, int count) {
    for (int i = from; i < from + count; i++) {
      if (graph.isConstant(nodes[i])
          || places.array(nodes[i]) != places.array(nodes[from])
          || places.index(nodes[i]) != places.index(nodes[from]) + i - from) {
        return false;
      }
    }
    return true;
  }

  /** Copies the nodes to ascending positions of an array, or to its start. */
  void copy(int[] nodes, int @Nullable [] positions, int target) {
    Map<Integer, Share> shares = new LinkedHashMap<>();
    Share share = null;
    int previous = NONE;
    for (int i = 0; i < nodes.length; i++) {
      int source = graph.isConstant(nodes[i]) ? CONSTANTS : places.array(nodes[i]);
      if (share == null || source != previous) {
        Share known = shares.get(source);
        share = known != null ? known : new Share(new IntList(), new IntList());
        shares.put(source, share);
        previous = source;
      }
      share.from().add(source == CONSTANTS ? nodes[i] : places.index(nodes[i]));
      share.to().add(positions == null ? i : positions[i]);
    }
    for (Map.Entry<Integer, Share> entry : shares.entrySet()) {
      int source = entry.getKey();
      int[] from = entry.getValue().from().toArray();
      if (source == CONSTANTS) {
        source = tableOf(from);
        for (int i = 0; i < from.length; i++) {
          from[i] = i;
        }
      }
      steps.add(new Step.Move(transfer(from, entry.getValue().to().toArray()), source, target));
    }
    graph.budget().spend(nodes.length);
  }

  /** Fills a whole output with its constant entries, and with zero elsewhere. */
  void copyConstants(Targets.Output output) {
    double[] template = new double[output.length()];
    for (int i = 0; i < output.nodes().length; i++) {
      int node = output.nodes()[i];
      template[output.positions()[i]] = graph.isConstant(node) ? graph.value(node) : 0;
    }
    Transfer whole = new Transfer.Contiguous(new int[] {0, 0, template.length});
    steps.add(new Step.Move(whole, memory.newTable(template), output.port().number()));
  }

  private int tableOf(int[] constants) {
    double[] values = new double[constants.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = graph.value(constants[i]);
    }
    return memory.newTable(values);
  }

  private static Transfer transfer(int[] from, int[] to) {
    IntList runs = new IntList();
    int most = 3 * (from.length / SHORTEST_RUN);
    for (int start = 0, i = 1; i <= from.length && runs.size() <= most; i++) {
      if (i == from.length || from[i] != from[i - 1] + 1 || to[i] != to[i - 1] + 1) {
        runs.addAll(new int[] {from[start], to[start], i - start});
        start = i;
      }
    }
    if (runs.size() <= most) {
      return new Transfer.Contiguous(runs.toArray());
    }
    return to[to.length - 1] - to[0] == to.length - 1
        ? new Transfer.Gather(from, to[0])
        : new Transfer.Scatter(from, to);
  }
}
