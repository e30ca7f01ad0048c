package io.github.dualjit.interpreter;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.program.Address;

/**
 * The element of each lane: {@code invariant + stride * index}, plus the lane's position if there
 * is a table or a strip of them.
 *
 * @param invariant names registers
 * @param table an array of ints that is read in place at the loop's index, or none
 * @param strip a strip of positions, or none
 */
record StripAddress(Address invariant, int stride, int table, int strip) {
  private static final int[] NO_POSITIONS = new int[StripLoop.WIDTH];

  boolean isContiguous() {
    return stride == 1 && isEvenlySpaced();
  }

  private boolean isEvenlySpaced() {
    return table == NONE && strip == NONE;
  }

  /** The element of lane 0, without its position. */
  int start(Registers registers, int firstIndex) {
    return registers.index(invariant) + stride * firstIndex;
  }

  int[] positions(Registers registers, Object[] arrays) {
    return table != NONE
        ? (int[]) arrays[table]
        : strip != NONE ? registers.positionStrips[strip] : NO_POSITIONS;
  }

  /** Where in {@link #positions} that of lane 0 is. */
  int firstPosition(int firstIndex) {
    return table == NONE ? 0 : firstIndex;
  }

  /** Whether it is clear that the two share no element in the first n lanes of a strip. */
  boolean misses(StripAddress other, Registers registers, int n) {
    if (!isEvenlySpaced() || !other.isEvenlySpaced() || stride != other.stride) {
      return false;
    }
    long gap = Math.abs((long) (registers.index(invariant) - registers.index(other.invariant)));
    return gap > Math.abs((long) stride) * (n - 1) || (stride != 0 && gap % stride != 0);
  }
}
