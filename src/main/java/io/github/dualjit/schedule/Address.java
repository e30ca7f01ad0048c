package io.github.dualjit.schedule;

import io.github.dualjit.graph.Graph;

/**
 * Which element of an array a lane reads or writes: {@code offset + stride * lane}, or else the
 * lane's entry in a table.
 *
 * @param table the number of an array of ints, or none
 */
public record Address(int offset, int stride, int table) {
  /** Element i for lane i, the only address that C2 vectorizes. */
  public static final Address LANE = new Address(0, 1, Graph.NONE);

  public static Address fixed(int index) {
    return new Address(index, 0, Graph.NONE);
  }

  /** The address that gives each lane its index, through a new table if they are irregular. */
  static Address of(int[] indices, Memory memory) {
    return areEvenlySpaced(indices)
        ? new Address(
            indices[0],
            indices[indices.length - 1] == indices[0] ? 0 : indices[1] - indices[0],
            Graph.NONE)
        : new Address(0, 0, memory.newIndexTable(indices));
  }

  static boolean areEvenlySpaced(int[] indices) {
    for (int i = 2; i < indices.length; i++) {
      if (indices[i] - indices[i - 1] != indices[1] - indices[0]) {
        return false;
      }
    }
    return true;
  }

  public boolean hasTable() {
    return table != Graph.NONE;
  }

  /** Whether it is the same element in every lane. */
  public boolean isFixed() {
    return stride == 0 && !hasTable();
  }
}
