package io.github.dualjit.sparse;

/**
 * A directed graph in compressed rows, with a label on each edge. It is built by giving all edges
 * twice, with {@link #endPass} after each time.
 */
final class Adjacency {
  /** The edges of a node are those from its start to the next node's. */
  final int[] starts;

  int[] targets = {};
  int[] labels = {};
  private final boolean isLabelled;
  private boolean isCounting = true;

  Adjacency(int nodes, boolean isLabelled) {
    this.isLabelled = isLabelled;
    starts = new int[nodes + 2];
  }

  void add(int source, int target, int label) {
    if (isCounting) {
      starts[source + 2]++;
      return;
    }
    int edge = starts[source + 1]++;
    targets[edge] = target;
    if (isLabelled) {
      labels[edge] = label;
    }
  }

  /** Returns whether the edges have to be given again. */
  boolean endPass() {
    if (!isCounting) {
      return false;
    }
    for (int i = 1; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    targets = new int[starts[starts.length - 1]];
    labels = new int[isLabelled ? targets.length : 0];
    isCounting = false;
    return true;
  }

  int nodes() {
    return starts.length - 2;
  }

  int degree(int node) {
    return starts[node + 1] - starts[node];
  }
}
