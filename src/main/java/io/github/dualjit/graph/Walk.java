package io.github.dualjit.graph;

import java.util.BitSet;

/** Lists the nodes that some roots depend on, depth first, each after its operands. */
public final class Walk {
  private final Graph graph;
  private final BitSet seen = new BitSet();
  private final IntList order = new IntList();
  private final IntList path = new IntList();

  public Walk(Graph graph) {
    this.graph = graph;
  }

  /** Adds what these roots need beyond what is listed already. */
  public Walk from(int... roots) {
    for (int root : roots) {
      enter(root);
      while (!path.isEmpty()) {
        int next = path.last();
        int node = path.get(path.size() - 2);
        if (next < graph.arity(node)) {
          path.set(path.size() - 1, next + 1);
          enter(graph.operand(node, next));
        } else {
          path.truncate(path.size() - 2);
          order.add(node);
          graph.budget().spend(1);
        }
      }
    }
    return this;
  }

  private void enter(int node) {
    if (!seen.get(node)) {
      seen.set(node);
      path.add(node);
      path.add(0);
    }
  }

  public IntList order() {
    return order;
  }

  /** How many operations the listed nodes come to. A sum counts its additions. */
  public long operations() {
    long count = 0;
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      count += graph.op(node).arity() < 0 ? graph.arity(node) - 1 : graph.isLeaf(node) ? 0 : 1;
    }
    return count;
  }
}
