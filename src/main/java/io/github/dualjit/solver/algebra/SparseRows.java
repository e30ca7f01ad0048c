package io.github.dualjit.solver.algebra;

/** Where the entries of a sparse matrix lie, row by row and column by column. */
public final class SparseRows {
  public final int columnCount;

  /** The first entry of each row, and then their count. */
  public final int[] rowStarts;

  public final int[] columns;

  /** The first place of each column in {@link #rowsByColumn} and {@link #entriesByColumn}. */
  final int[] columnStarts;

  final int[] rowsByColumn;
  final int[] entriesByColumn;

  public SparseRows(int columnCount, int[] rowStarts, int[] columns) {
    this.columnCount = columnCount;
    this.rowStarts = rowStarts;
    this.columns = columns;
    columnStarts = new int[columnCount + 1];
    for (int column : columns) {
      columnStarts[column + 1]++;
    }
    for (int column = 0; column < columnCount; column++) {
      columnStarts[column + 1] += columnStarts[column];
    }
    rowsByColumn = new int[columns.length];
    entriesByColumn = new int[columns.length];
    int[] next = columnStarts.clone();
    for (int row = 0; row < rowCount(); row++) {
      for (int entry = rowStarts[row]; entry < rowStarts[row + 1]; entry++) {
        int place = next[columns[entry]]++;
        rowsByColumn[place] = row;
        entriesByColumn[place] = entry;
      }
    }
  }

  public int rowCount() {
    return rowStarts.length - 1;
  }

  int columnLength(int column) {
    return columnStarts[column + 1] - columnStarts[column];
  }

  public double[] times(double[] entries, double[] vector) {
    double[] product = new double[rowCount()];
    for (int row = 0; row < product.length; row++) {
      double sum = 0;
      for (int entry = rowStarts[row]; entry < rowStarts[row + 1]; entry++) {
        sum += entries[entry] * vector[columns[entry]];
      }
      product[row] = sum;
    }
    return product;
  }

  public double[] transposeTimes(double[] entries, double[] vector) {
    double[] product = new double[columnCount];
    for (int row = 0; row < vector.length; row++) {
      for (int entry = rowStarts[row]; entry < rowStarts[row + 1]; entry++) {
        product[columns[entry]] += entries[entry] * vector[row];
      }
    }
    return product;
  }
}
