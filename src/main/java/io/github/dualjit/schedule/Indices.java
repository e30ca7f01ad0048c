package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

/** The regularities in a list of indices that make its elements quick to reach. */
final class Indices {
  private Indices() {}

  static boolean areEvenlySpaced(int[] indices) {
    for (int i = 2; i < indices.length; i++) {
      if (indices[i] - indices[i - 1] != indices[1] - indices[0]) {
        return false;
      }
    }
    return true;
  }

  /** How many block copies it takes to bring the elements at {@code from} to {@code to}. */
  static int runs(int[] from, int[] to) {
    int runs = 0;
    for (int start = 0; start < from.length; start = endOfRun(from, to, start)) {
      runs++;
    }
    return runs;
  }

  /** Where either list stops counting up by one. An element that comes from none begins no run. */
  static int endOfRun(int[] from, int[] to, int start) {
    int i = start + 1;
    while (i < from.length
        && (from[i] == NONE || (from[i] == from[i - 1] + 1 && to[i] == to[i - 1] + 1))) {
      i++;
    }
    return i;
  }
}
