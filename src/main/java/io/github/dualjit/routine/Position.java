package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import java.util.Arrays;

/**
 * Where an entry lies in memory.
 *
 * @param row the node for which of its storage's Java arrays holds it, or none if there is one
 * @param column the node for its index in that array
 */
public record Position(int row, int column) {
  /** Shorter rows share one Java array, since each would cost more than it saves. */
  private static final int SHORTEST_ROW = 64;

  public static Position of(Access access, Wholes wholes) {
    Storage storage = access.storage();
    int[] subscripts = access.subscripts();
    if (storage.either() != null) {
      return new Position(subscripts[0], subscripts[1]);
    }
    int zero = wholes.of(0);
    if (subscripts.length == 0) {
      return new Position(NONE, storage.offset == NONE ? zero : storage.offset);
    }
    boolean isTurned = storage.innermost() != NONE && !storage.hasRows();
    int last = isTurned ? storage.innermost() : subscripts.length - 1;
    int row = NONE;
    for (int i = 0; i < subscripts.length; i++) {
      if (i != last) {
        row =
            row == NONE
                ? subscripts[i]
                : wholes.add(wholes.multiply(row, storage.dimensions[i]), subscripts[i]);
      }
    }
    int length = storage.dimensions[last];
    if (storage.hasRows()) {
      int isLong = hasLongRows(storage, wholes);
      int before = wholes.multiply(row, wholes.select(isLong, zero, length));
      return new Position(wholes.select(isLong, row, zero), wholes.add(before, subscripts[last]));
    }
    int column = wholes.add(row == NONE ? zero : wholes.multiply(row, length), subscripts[last]);
    return new Position(NONE, wholes.add(column, storage.offset == NONE ? zero : storage.offset));
  }

  /** For a storage that has rows, the nodes for how many Java arrays it takes, and their length. */
  public static int[] shapeOfRows(Storage storage, Wholes wholes) {
    int[] dimensions = storage.dimensions;
    int rows = wholes.product(Arrays.copyOf(dimensions, dimensions.length - 1));
    int length = dimensions[dimensions.length - 1];
    int isLong = hasLongRows(storage, wholes);
    return new int[] {
      wholes.select(isLong, rows, wholes.of(1)),
      wholes.select(isLong, length, wholes.multiply(rows, length))
    };
  }

  /** The condition under which each of its rows is a Java array. */
  public static int hasLongRows(Storage storage, Wholes wholes) {
    return wholes.less(
        wholes.of(SHORTEST_ROW - 1), storage.dimensions[storage.dimensions.length - 1]);
  }
}
