package io.github.dualjit.solver.shared;

import io.github.dualjit.tree.Heap;

/** Refuses a matrix that the heap cannot hold twice: as a kernel writes it, and as a solver's. */
final class DenseMatrices {
  private DenseMatrices() {}

  static void requireRoom(String name, int rows, int columns, String mend) {
    requireRoom(name, rows, columns, rows, mend);
  }

  /** The solver gets only some of the rows. */
  static void requireRoom(String name, int rows, int columns, int copiedRows, String mend) {
    long bytes = (long) (((double) rows + copiedRows) * columns * Double.BYTES);
    if (bytes > Heap.bytes()) {
      throw Heap.refusal(
          "the solver needs a dense " + rows + " x " + columns + " " + name, bytes, mend);
    }
  }
}
