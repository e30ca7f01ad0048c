package io.github.dualjit.cli.data;

import java.util.BitSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Finds the places where one data set may end and another begin. */
final class Blocks {
  private final BitSet blankLines = new BitSet();
  private final BitSet commentLines = new BitSet();

  void blankAt(int line) {
    blankLines.set(line);
  }

  void commentAt(int line) {
    commentLines.set(line);
  }

  /**
   * A block has two rows or more, so that a double-spaced file is one. A comment parts blocks only
   * if a column starts over below it. Blocks that have their own labels are not pooled.
   */
  void report(DataText file, DataTable table, int labelColumns, Consumer<String> notes) {
    LineTally starts = new LineTally();
    int from = 0;
    for (int row = 1; row < table.rows(); row++) {
      boolean afterBlank = isAbove(blankLines, table, row);
      if (afterBlank || isAbove(commentLines, table, row)) {
        if (row - from >= 2
            && (afterBlank || startsOver(table, from, row))
            && !changesLabel(table, labelColumns, row)) {
          starts.add(table.line(row));
        }
        from = row;
      }
    }
    starts.report(
        notes,
        file,
        "joined "
            + (starts.count() + 1)
            + " blocks of rows, parted by blank lines or comments above ",
        "; if they are separate data sets, give each a file, or add a column of labels");
  }

  private static boolean isAbove(BitSet lines, DataTable table, int row) {
    int first = table.line(row - 1) + 1;
    return first < table.line(row) && !lines.get(first, table.line(row)).isEmpty();
  }

  private static boolean startsOver(DataTable table, int from, int row) {
    for (double[] column : table.columns()) {
      double direction = Math.signum(column[row - 1] - column[from]);
      boolean isSteady =
          IntStream.range(from + 1, row)
              .allMatch(i -> direction * (column[i] - column[i - 1]) >= 0);
      if (isSteady && direction * (column[row] - column[row - 1]) < 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean changesLabel(DataTable table, int labelColumns, int row) {
    return IntStream.range(0, labelColumns)
        .mapToObj(k -> table.labels(k).ofRow())
        .anyMatch(labels -> labels[row] != labels[row - 1]);
  }
}
