package io.github.dualjit.compile;

import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.Scratch;

/** Copies row-major data so that the neighbours along one dimension are neighbours in memory. */
final class ColumnCopy {
  private final double[] entries;
  private final boolean single;
  // How many entries lie along the dimension, and how far apart.
  private final int length;
  private final int stride;
  private final int columns;

  ColumnCopy(double[] entries, long[] dimensions, int dimension, boolean single) {
    this.entries = entries;
    this.single = single;
    length = (int) dimensions[dimension];
    int after = 1;
    for (int i = dimension + 1; i < dimensions.length; i++) {
      after *= (int) dimensions[i];
    }
    stride = after;
    columns = entries.length == 0 ? 0 : entries.length / length;
  }

  /** One array, with each column after the one before. */
  Object turned() {
    Object turned = Reals.newArray(single, entries.length);
    for (int column = 0; column < columns; column++) {
      copy(column, 0, length, turned, column * length);
    }
    return turned;
  }

  /** An array for each {@code width} entries of each column: first all columns' first ones. */
  Object[] tiled(int width) {
    int tiles = columns == 0 ? 0 : (length - 1) / width + 1;
    Object[] rows = single ? new float[tiles * columns][] : new double[tiles * columns][];
    for (int i = 0; i < rows.length; i++) {
      int from = i / columns * width;
      int count = Math.min(width, length - from);
      rows[i] = count < width ? Reals.newArray(single, count) : Scratch.newArray(single, count);
      copy(i % columns, from, count, rows[i], 0);
    }
    return rows;
  }

  private void copy(int column, int from, int count, Object target, int to) {
    int first = (column / stride * length + from) * stride + column % stride;
    for (int i = 0; i < count; i++) {
      Reals.set(target, to + i, entries[first + i * stride]);
    }
  }
}
