package io.github.dualjit.sparse;

import io.github.dualjit.graph.IntList;
import java.util.Arrays;

/**
 * A quick lower bound on a matrix's entries: all the rows that depend on a node have all the
 * variables that it does. A sweep each way counts those for 64 nodes, as the bits of a word.
 */
final class DenseBlocks {
  private final Dependences graph;
  private final long[] below;
  private final long[] above;

  private DenseBlocks(Dependences graph) {
    this.graph = graph;
    below = new long[graph.edges.nodes()];
    above = new long[below.length];
  }

  /** The entries of a block that may have more than this many, or else 0. */
  static long toPass(Dependences graph, long most) {
    boolean cannot = graph.order.length == 0 || (long) graph.rows * graph.variables <= most;
    return cannot ? 0 : new DenseBlocks(graph).largest(most);
  }

  private long largest(long most) {
    // Counting paths gives upper bounds, which leave few nodes worth trying.
    Arrays.fill(below, 0, graph.variables, 1);
    Arrays.fill(above, graph.firstRow, graph.firstRow + graph.rows, 1);
    flow(below, true, graph.variables);
    flow(above, false, graph.rows);
    IntList candidates = new IntList();
    for (int node : graph.order) {
      if (below[node] * above[node] > most) {
        candidates.add(node);
      }
    }
    Arrays.fill(below, 0);
    Arrays.fill(above, 0);
    int tried = Math.min(Long.SIZE, candidates.size());
    for (int bit = 0; bit < tried; bit++) {
      int node = candidates.get((int) ((long) bit * candidates.size() / tried));
      below[node] |= 1L << bit;
      above[node] |= 1L << bit;
    }
    flow(below, true, 0);
    flow(above, false, 0);
    long[] rows = countBits(below, graph.firstRow, graph.rows);
    long[] columns = countBits(above, 0, graph.variables);
    long entries = 0;
    for (int bit = 0; bit < tried; bit++) {
      entries = Math.max(entries, rows[bit] * columns[bit]);
    }
    return graph.isHessian ? entries / 2 : entries;
  }

  /** Passes counts up to a cap, or with no cap sets, towards the rows or away from them. */
  private void flow(long[] marks, boolean towardsRows, long cap) {
    Adjacency edges = graph.edges;
    for (int i = 0; i < graph.order.length; i++) {
      int node = graph.order[towardsRows ? i : graph.order.length - 1 - i];
      for (int edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++) {
        int to = towardsRows ? node : edges.targets[edge];
        long more = marks[towardsRows ? edges.targets[edge] : node];
        marks[to] = cap == 0 ? marks[to] | more : Math.min(cap, marks[to] + more);
      }
    }
  }

  private static long[] countBits(long[] words, int from, int length) {
    long[] counts = new long[Long.SIZE];
    for (int i = from; i < from + length; i++) {
      for (long left = words[i]; left != 0; left &= left - 1) {
        counts[Long.numberOfTrailingZeros(left)]++;
      }
    }
    return counts;
  }
}
