package io.github.dualjit.cli;

import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.TextTable;
import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.tree.Names;
import java.io.PrintWriter;
import java.util.function.IntFunction;

/** Draws a matrix's pattern as text. In a large matrix, one mark stands for a block. */
final class SparsityPicture {
  private static final int MOST_MARKS = 32;

  private final int rows;
  private final int columns;
  private final int blockRows;
  private final int blockColumns;
  private final long[][] counts;
  private long entries;

  /** A symmetric pattern is given as its lower triangle, and drawn whole. */
  SparsityPicture(Sparsity pattern, boolean symmetric) {
    rows = pattern.rowCount();
    columns = pattern.columnCount();
    blockRows = divideUp(rows, MOST_MARKS);
    blockColumns = divideUp(columns, MOST_MARKS);
    counts = new long[divideUp(rows, blockRows)][divideUp(columns, blockColumns)];
    for (int entry = 0; entry < pattern.size(); entry++) {
      count(pattern.row(entry), pattern.column(entry));
      if (symmetric && pattern.row(entry) != pattern.column(entry)) {
        count(pattern.column(entry), pattern.row(entry));
      }
    }
  }

  private static int divideUp(int positive, int divisor) {
    return (positive - 1) / divisor + 1;
  }

  private void count(int row, int column) {
    counts[row / blockRows][column / blockColumns]++;
    entries++;
  }

  void print(String title, IntFunction<String> rowName, PrintWriter out) {
    out.println(
        title
            + " sparsity: "
            + Digits.grouped(entries)
            + " of "
            + Digits.grouped(rows)
            + " x "
            + Digits.grouped(columns)
            + " entries can be nonzero");
    TextTable picture = TextTable.leftAligned();
    for (int row = 0; row < counts.length; row++) {
      StringBuilder marks = new StringBuilder();
      for (int column = 0; column < counts[row].length; column++) {
        marks.append(mark(row, column)).append(' ');
      }
      picture.row("  " + Names.shorten(rowName.apply(row * blockRows)), marks.toString());
    }
    picture.print(out);
    if (blockRows > 1 || blockColumns > 1) {
      out.println(
          "  Each mark is a block of "
              + Digits.grouped(blockRows)
              + " x "
              + Digits.grouped(blockColumns)
              + ": # full, + partly filled, . empty");
    }
  }

  private char mark(int row, int column) {
    long height = Math.min(blockRows, rows - row * blockRows);
    long width = Math.min(blockColumns, columns - column * blockColumns);
    return counts[row][column] == 0 ? '.' : counts[row][column] == height * width ? '#' : '+';
  }
}
