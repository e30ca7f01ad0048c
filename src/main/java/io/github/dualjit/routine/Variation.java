package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import java.util.BitSet;
import java.util.List;

/** Which nodes depend on some leaves. */
public final class Variation {
  private final Graph graph;
  private final BitSet varying;
  private int known;

  /** Takes over the set of leaves. */
  public Variation(Graph graph, BitSet leaves) {
    this.graph = graph;
    varying = leaves;
    known = leaves.isEmpty() ? Integer.MAX_VALUE : leaves.nextSetBit(0);
  }

  /** Depending on anything that these commands define. */
  public Variation(Graph graph, List<Command> commands) {
    this(graph, Commands.allDefined(commands));
  }

  /** False for none. */
  public boolean varies(int node) {
    if (node == NONE) {
      return false;
    }
    graph.budget().spend(Math.max(0, node - known) / 8);
    for (; known <= node; known++) {
      for (int k = graph.arity(known) - 1; k >= 0; k--) {
        if (varying.get(graph.operand(known, k))) {
          varying.set(known);
          break;
        }
      }
    }
    return varying.get(node);
  }

  public boolean anyVaries(int... nodes) {
    for (int node : nodes) {
      if (varies(node)) {
        return true;
      }
    }
    return false;
  }

  /** Adds a leaf, and returns whether it is new. */
  public boolean add(int leaf) {
    boolean isNew = !varying.get(leaf);
    if (isNew) {
      varying.set(leaf);
      known = Math.min(known, leaf);
    }
    return isNew;
  }
}
