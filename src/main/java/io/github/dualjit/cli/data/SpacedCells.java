package io.github.dualjit.cli.data;

import java.util.ArrayList;
import java.util.List;

/** Between spaces, puts together the words that make one cell. */
final class SpacedCells {
  private static final int MOST_WORDS_IN_A_STAMP = 6;

  private SpacedCells() {}

  static Row align(Row split, Header header) {
    Row row = joinStamps(split, header);
    int width = header.width();
    if (row.cells().size() <= width) {
      return row;
    }
    Row cut = row.withCells(row.cells().subList(0, width));
    if (row.cell(width).startsWith("#")) { // a remark after the numbers
      return cut;
    }
    Row joined = split.joinedAtSingleSpaces();
    if (joined.cells().size() != width) {
      return row;
    }
    return Cell.isValue(row.cell(0)) && joined.values() < cut.values() ? row : joined;
  }

  /** A date and a time are one cell, unless the header has room for two. */
  private static Row joinStamps(Row split, Header header) {
    if (!header.isPresent() || header.width() == 0) {
      return split;
    }
    boolean endsInRemarks = Headings.isForRemarks(header.headings().get(header.width() - 1));
    int fewestCells = header.width() - (endsInRemarks ? 1 : 0);
    Row row = split;
    for (int column = 0; column < header.width() && row.cells().size() > fewestCells; column++) {
      if (column + 1 < header.width()
          && Headings.isForATime(header.headings().get(column + 1))
          && row.cell(column + 1).contains(":")) {
        continue;
      }
      row =
          joinStampAt(
              row, column, Math.min(MOST_WORDS_IN_A_STAMP, row.cells().size() - fewestCells + 1));
    }
    return row;
  }

  /**
   * A quick test that spares most rows the patterns: a stamp of several words has a time or a
   * month.
   */
  private static boolean mayStartAStamp(String first, String second, String third) {
    return first.contains(":")
        || second.contains(":")
        || isMonth(first)
        || isMonth(second)
        || isMonth(third);
  }

  private static boolean isMonth(String word) {
    return word.length() >= 3
        && Character.isLetter(word.charAt(0))
        && MonthNames.number(word.replace(",", "")) > 0;
  }

  private static Row joinStampAt(Row row, int column, int mostWords) {
    if (!mayStartAStamp(row.cell(column), row.cell(column + 1), row.cell(column + 2))) {
      return row;
    }
    for (int end = Math.min(row.cells().size(), column + mostWords); end > column + 1; end--) {
      String text = String.join(" ", row.cells().subList(column, end));
      if (Stamp.parse(text) != null) {
        List<String> cells = new ArrayList<>(row.cells());
        cells.subList(column + 1, end).clear();
        cells.set(column, text);
        return row.withCells(cells);
      }
    }
    return row;
  }
}
