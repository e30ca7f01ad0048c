package io.github.dualjit.cli.data;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Decides what a header means that is one cell shorter than its rows. R and pandas leave out the
 * heading of the row names in front; other programs add something at the end.
 */
final class RowNames {
  private static final int ROWS_SAMPLED = 50;

  private final DataText file;
  private final TopLines lines;
  private final WantedNames wanted;

  RowNames(DataText file, TopLines lines, WantedNames wanted) {
    this.file = file;
    this.lines = lines;
    this.wanted = wanted;
  }

  /** The header, with its headings above the columns that they mean. */
  Header placeHeadings(Header header) {
    if (header.width() == 0 || header.headings().get(0).isEmpty()) {
      return header;
    }
    Header shifted = header.with(Header.Guess.ROW_NAMES);
    List<Row> numeric =
        shifted.sample(file, ROWS_SAMPLED).stream().filter(row -> row.values() > 0).toList();
    List<Row> rows =
        numeric.stream().takeWhile(row -> row.cells().size() == shifted.width()).toList();
    if (rows.isEmpty()
        || rows.size() < Math.min(3, numeric.size())
        || !areDistinct(rows)
        || onlySpacesSplitACell(header, rows)) {
      return header;
    }
    List<Integer> columns = wanted.columnsIn(header);
    long gain = columnsOfValues(rows, columns, 1) - columnsOfValues(rows, columns, 0);
    if (gain < 0) {
      return header;
    }
    if (rows.stream().allMatch(row -> row.cell(header.width()).isEmpty())) {
      return columns.isEmpty()
          ? header
          : header.with(gain > 0 ? Header.Guess.ROW_NAMES : withEmptyLastCells(header, rows));
    }
    return header.with(withFilledLastCells(header, rows, !columns.isEmpty(), gain > 0));
  }

  private static boolean areDistinct(List<Row> rows) {
    return rows.stream().map(row -> row.cell(0)).filter(name -> !name.isEmpty()).distinct().count()
        == rows.size();
  }

  /** As in "New York" or a date and a time, in the first column. */
  private boolean onlySpacesSplitACell(Header header, List<Row> rows) {
    return header.separator() == Separator.SPACE
        && Cell.parse(rows.get(0).cell(0)) == null
        && header.sample(file, rows.size()).stream().allMatch(header::fits);
  }

  private static long columnsOfValues(List<Row> rows, List<Integer> columns, int shift) {
    return columns.stream()
        .filter(column -> rows.stream().anyMatch(row -> Cell.isValue(row.cell(column + shift))))
        .count();
  }

  /** Either the last column is empty, or each row ends in a separator. */
  private static Header.Guess withEmptyLastCells(Header header, List<Row> rows) {
    int last = header.width() - 1;
    if (Headings.isForRemarks(header.headings().get(last))
        && rows.stream().allMatch(row -> Cell.isValue(row.cell(last)))) {
      return Header.Guess.ROW_NAMES;
    }
    if (Headings.isForACount(header.headings().get(0))) {
      return Header.Guess.NONE;
    }
    if (count(rows, 0)) {
      return Header.Guess.UNDECIDED;
    }
    return count(rows, 1) ? Header.Guess.TRAILING_SEPARATOR : Header.Guess.NONE;
  }

  /** Without a heading that is asked for, the line might be a title, so only quotes serve. */
  private Header.Guess withFilledLastCells(
      Header header, List<Row> rows, boolean isAskedFor, boolean shiftGivesNumbers) {
    String top = text(header.line());
    boolean areText = rows.stream().noneMatch(row -> Cell.parse(row.cell(0)) != null);
    if (top.startsWith("\"") && (areText || text(rows.get(0).line()).startsWith("\""))) {
      return Header.Guess.ROW_NAMES;
    }
    if (!isAskedFor) {
      return Header.Guess.NONE;
    }
    if (shiftGivesNumbers) {
      return Header.Guess.ROW_NAMES;
    }
    if (areText) {
      return Headings.isForNames(header.headings().get(0))
          ? Header.Guess.UNDECIDED
          : Header.Guess.ROW_NAMES;
    }
    boolean areWhole = rows.stream().allMatch(row -> row.cell(0).matches("[0-9]+"));
    return areWhole && !top.startsWith("#") ? withWholeFirstCells(header, rows) : Header.Guess.NONE;
  }

  private Header.Guess withWholeFirstCells(Header header, List<Row> rows) {
    int width = header.width();
    boolean hasRemarksInPlace =
        Headings.isForRemarks(header.headings().get(width - 1))
            && rows.stream().noneMatch(row -> Cell.isValue(row.cell(width - 1)));
    if (hasRemarksInPlace || rows.get(0).cell(width).startsWith("#")) {
      return Header.Guess.NONE;
    }
    if (header.separator() == Separator.SPACE && standsClear(header, rows.get(0))) {
      return Header.Guess.ROW_NAMES;
    }
    boolean mayBeDecimalCommas =
        header.separator() == Separator.COMMA
            && rows.stream().allMatch(row -> row.cell(width).matches("[0-9]+"));
    if (mayBeDecimalCommas || Headings.isForACount(header.headings().get(0))) {
      return Header.Guess.NONE;
    }
    return rows.size() > 2 && (count(rows, 0) || count(rows, 1))
        ? Header.Guess.ROW_NAMES
        : Header.Guess.UNDECIDED;
  }

  /** Whether the first heading starts right of the first cell, as in a printed frame. */
  private boolean standsClear(Header header, Row first) {
    String top = text(header.line());
    int indent = top.length() - top.stripLeading().length();
    return indent > text(first.line()).indexOf(first.cell(0)) + first.cell(0).length();
  }

  private String text(int line) {
    int index = lines.indexOf(line);
    return index < lines.count() ? lines.text(index, index + 1) : "";
  }

  /** Whether the first cells count up from this number. */
  private static boolean count(List<Row> rows, int from) {
    return IntStream.range(0, rows.size())
        .allMatch(i -> rows.get(i).cell(0).equals(Integer.toString(from + i)));
  }
}
