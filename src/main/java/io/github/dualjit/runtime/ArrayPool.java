package io.github.dualjit.runtime;

import io.github.dualjit.math.Reals;

/** Lends sets of arrays with fixed lengths. */
public final class ArrayPool extends Pool<Object[]> {
  private final boolean single;
  private final int[] lengths;

  public ArrayPool(boolean single, int... lengths) {
    this.single = single;
    this.lengths = lengths.clone();
  }

  @Override
  protected Object[] create() {
    Object[] arrays = new Object[lengths.length];
    for (int i = 0; i < arrays.length; i++) {
      arrays[i] = Reals.newArray(single, lengths[i]);
    }
    return arrays;
  }
}
