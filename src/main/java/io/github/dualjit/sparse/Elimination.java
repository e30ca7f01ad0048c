package io.github.dualjit.sparse;

import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.Part;

/**
 * The chain rule through the vertices, as a fixed list of products. It runs after the model's own
 * code: first it forms the gradient of each vertex in further cells, and then adds to the entries.
 */
public final class Elimination {
  private final Products inCells;
  private final Products inEntries;
  private final int firstOwn;
  private final int cells;

  Elimination(Products inCells, Products inEntries, int firstOwn, int cells) {
    this.inCells = inCells;
    this.inEntries = inEntries;
    this.firstOwn = firstOwn;
    this.cells = cells;
  }

  /** How many cells a call needs. */
  public int cells() {
    return cells;
  }

  /** As the last section of a routine, in which the cells are the array with this number. */
  public Part on(int array) {
    return new Part() {
      @Override
      public void steps(Object x, Object v, Object a, Object b, Object p, Object[] arrays) {
        Object own = arrays[array];
        Reals.set(own, Sites.ONE, 1);
        Reals.fill(own, firstOwn, cells, 0);
        inCells.apply(own, own);
        inEntries.apply(own, b);
      }
    };
  }
}
