package io.github.dualjit.schedule;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import java.util.Arrays;
import java.util.List;

/**
 * Orders unrolled code by the last variable that each node reads, with each store straight after
 * its node. A term's value, gradient and curvature then stand together, as in a hand-written loop,
 * and what they share stays in registers.
 */
final class InstructionOrder {
  private InstructionOrder() {}

  /** Sorts nodes that come each after its operands, and still do. */
  static IntList sorted(Graph graph, IntList order) {
    int[] lastVariable = new int[graph.size()];
    long[] keys = new long[order.size()];
    for (int i = 0; i < keys.length; i++) {
      int node = order.get(i);
      if (graph.isLeaf(node) && !graph.isConstant(node) && graph.port(node) == Port.POINT) {
        lastVariable[node] = graph.position(node);
      }
      for (int k = 0; k < graph.arity(node); k++) {
        lastVariable[node] = Math.max(lastVariable[node], lastVariable[graph.operand(node, k)]);
      }
      keys[i] = (long) lastVariable[node] << 32 | i;
    }
    Arrays.sort(keys);
    IntList sorted = new IntList();
    for (long key : keys) {
      sorted.add(order.get((int) key));
    }
    return sorted;
  }

  /** Stages the sorted nodes and their stores. */
  static void stage(Graph graph, IntList sorted, List<Stage.Store> stores, LoopFusion fusion) {
    int[] rank = new int[graph.size()];
    for (int i = 0; i < sorted.size(); i++) {
      rank[sorted.get(i)] = i;
    }
    long[] keys = new long[stores.size()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = (long) rank[stores.get(i).node()] << 32 | i;
    }
    Arrays.sort(keys);
    for (int i = 0, next = 0; i < sorted.size(); i++) {
      fusion.compute(sorted.get(i));
      for (; next < keys.length && keys[next] >> 32 == i; next++) {
        fusion.store(stores.get((int) keys[next]));
      }
    }
  }
}
