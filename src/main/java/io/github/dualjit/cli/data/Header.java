package io.github.dualjit.cli.data;

import java.util.ArrayList;
import java.util.List;

/**
 * Where a file's table starts, and what its columns are called.
 *
 * @param headings one for each column, and all empty in a file without a header
 * @param line the header's line, or the first row's in a file without one
 * @param dataOffset where the rows start
 * @param dataLine the line at that offset
 * @param guess how the line was taken, where another reading was possible
 */
record Header(
    Separator separator,
    List<String> headings,
    int line,
    int dataOffset,
    int dataLine,
    Guess guess) {
  enum Guess {
    NONE,
    /** An empty heading has been put first, above the row names. */
    ROW_NAMES,
    /** The rows end in a separator, though they might start with row names instead. */
    TRAILING_SEPARATOR,
    /** As the last, but with nothing to choose by. */
    UNDECIDED,
    /** The line holds numbers, and was taken for headings all the same. */
    NUMBERS
  }

  private static final int MOST_COMMENTS_SAMPLED = 1000;

  Header {
    headings = headings.stream().map(Headings::normalize).toList();
  }

  Header with(Guess other) {
    List<String> all = new ArrayList<>(headings);
    if (other == Guess.ROW_NAMES) {
      all.add(0, "");
    }
    return new Header(separator, all, line, dataOffset, dataLine, other);
  }

  int width() {
    return headings.size();
  }

  boolean isPresent() {
    return dataLine > line;
  }

  /** "column 2 ('y')". */
  String describe(int column) {
    String heading = column < width() ? headings.get(column) : "";
    return "column "
        + (column + 1)
        + (heading.isEmpty() ? "" : " (" + DataText.quote(heading) + ")");
  }

  /** The row as this table's columns cut it. */
  Row align(Row row) {
    return separator == Separator.SPACE ? SpacedCells.align(row, this) : row;
  }

  /** Whether the row has a cell for each heading, and no more. */
  boolean fits(Row row) {
    int named = width();
    while (named > 0 && headings.get(named - 1).isEmpty()) {
      named--;
    }
    return row.cells().size() >= named && row.filled() <= width();
  }

  Rows rows(DataText file) {
    return new Rows(file, separator, dataOffset, dataLine);
  }

  /** The first rows that are not comments, aligned. */
  List<Row> sample(DataText file, int most) {
    List<Row> sample = new ArrayList<>();
    Rows rows = rows(file);
    try {
      for (Row row = rows.next(); row != null && sample.size() < most; row = rows.next()) {
        if (!row.isComment()) {
          sample.add(align(row));
        } else if (row.line() > line + MOST_COMMENTS_SAMPLED) {
          break;
        }
      }
    } catch (DataException brokenQuote) {
      return sample; // reported when the rows are read, if this is the header
    }
    return sample;
  }
}
