package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import java.util.BitSet;

/** Walks over a few of a graph's nodes. */
public final class Nodes {
  private Nodes() {}

  /**
   * The nodes that some roots need, each after its operands, without going through any that is
   * {@code done}.
   */
  public static IntList order(Graph graph, BitSet done, int... roots) {
    IntList order = new IntList();
    IntList path = new IntList();
    for (int root : roots) {
      enter(root, done, path);
      while (!path.isEmpty()) {
        int next = path.last();
        int node = path.get(path.size() - 2);
        if (next < graph.arity(node)) {
          path.set(path.size() - 1, next + 1);
          enter(graph.operand(node, next), done, path);
        } else {
          path.truncate(path.size() - 2);
          order.add(node);
        }
      }
    }
    for (int i = 0; i < order.size(); i++) {
      done.clear(order.get(i));
    }
    graph.budget().spend(order.size());
    return order;
  }

  /** The same, and marks them as done. */
  public static IntList claim(Graph graph, BitSet done, int... roots) {
    IntList order = order(graph, done, roots);
    for (int i = 0; i < order.size(); i++) {
      done.set(order.get(i));
    }
    return order;
  }

  private static void enter(int node, BitSet done, IntList path) {
    if (node != NONE && !done.get(node)) {
      done.set(node);
      path.add(node);
      path.add(0);
    }
  }
}
