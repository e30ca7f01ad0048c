package io.github.dualjit.derive;

import io.github.dualjit.kernel.Sparsity;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where a matrix's entries stand, in compressed rows. A dense one stores no columns. */
public final class Pattern implements Sparsity {
  private final int columnCount;
  private final int[] rowPointers;
  private final int @Nullable [] columns;

  /** Keeps the arrays that it is given. */
  public Pattern(int columnCount, int[] rowPointers, int @Nullable [] columns) {
    this.columnCount = columnCount;
    this.rowPointers = rowPointers;
    this.columns = columns;
  }

  public static Pattern dense(int rowCount, int columnCount) {
    int[] rowPointers = new int[rowCount + 1];
    for (int row = 0; row <= rowCount; row++) {
      rowPointers[row] = row * columnCount;
    }
    return new Pattern(columnCount, rowPointers, null);
  }

  /** The first entry of a row, which may be the one after the last. */
  public int start(int row) {
    return rowPointers[row];
  }

  /** The entry at a row and column that the pattern has. */
  public int entry(int row, int column) {
    if (columns == null) {
      return rowPointers[row] + column;
    }
    int entry = Arrays.binarySearch(columns, rowPointers[row], rowPointers[row + 1], column);
    if (entry < 0) {
      throw new IllegalStateException("the pattern lacks (" + row + ", " + column + ")");
    }
    return entry;
  }

  @Override
  public int size() {
    return rowPointers[rowCount()];
  }

  @Override
  public int row(int entry) {
    checkEntry(entry);
    int low = 0;
    for (int high = rowCount() - 1; low < high; ) {
      int middle = (low + high) >>> 1;
      if (rowPointers[middle + 1] <= entry) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  @Override
  public int column(int entry) {
    checkEntry(entry);
    return columns == null ? entry % columnCount : columns[entry];
  }

  private void checkEntry(int entry) {
    if (entry < 0 || entry >= size()) {
      throw new IllegalArgumentException("there is no entry " + entry + " among " + size());
    }
  }

  @Override
  public int rowCount() {
    return rowPointers.length - 1;
  }

  @Override
  public int columnCount() {
    return columnCount;
  }

  @Override
  public int[] rowIndices() {
    int[] rows = new int[size()];
    for (int row = 0; row < rowCount(); row++) {
      Arrays.fill(rows, rowPointers[row], rowPointers[row + 1], row);
    }
    return rows;
  }

  @Override
  public int[] columnIndices() {
    int[] indices = new int[size()];
    for (int entry = 0; entry < indices.length; entry++) {
      indices[entry] = column(entry);
    }
    return indices;
  }

  @Override
  public int[] rowPointers() {
    return rowPointers.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    // With equal row lengths, a pattern that is as full as a dense one is that one.
    return other instanceof Pattern pattern
        && columnCount == pattern.columnCount
        && Arrays.equals(rowPointers, pattern.rowPointers)
        && (columns == null || pattern.columns == null || Arrays.equals(columns, pattern.columns));
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(rowPointers) + columnCount;
  }

  @Override
  public String toString() {
    return rowCount() + " x " + columnCount + " with " + size() + " entries";
  }
}
