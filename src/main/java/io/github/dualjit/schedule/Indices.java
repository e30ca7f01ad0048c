package io.github.dualjit.schedule;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.IntList;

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

  /** How many block copies, or else fills, it takes to bring these elements side by side. */
  static int blocks(int[] indices) {
    int changes = 1;
    for (int i = 1; i < indices.length; i++) {
      changes += indices[i] == indices[i - 1] ? 0 : 1;
    }
    return Math.min(changes, runs(indices, indices));
  }

  /** The places at which either a new element begins to be repeated, or its targets have a gap. */
  static IntList startsOfFills(int[] from, int[] to) {
    IntList starts = new IntList();
    for (int i = 0; i < from.length; i++) {
      if (i == 0 || from[i] != from[i - 1] || to[i] != to[i - 1] + 1) {
        starts.add(i);
      }
    }
    return starts;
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
