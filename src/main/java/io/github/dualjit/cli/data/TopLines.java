package io.github.dualjit.cli.data;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The lines in which a table may start, which are indexed from 0 after those of {@code --skip}. */
final class TopLines {
  static final int MOST_LINES = 1000;
  private static final int MOST_LINES_IN_A_HEADER = 20;

  private final DataText file;
  private final List<Integer> lineStarts = new ArrayList<>();
  private List<Separator> separators = List.of(Separator.values());
  private int firstLine = 1;

  TopLines(DataText file, DataOptions options) {
    this.file = file;
    int offset = 0;
    for (; firstLine <= options.skip() && offset < file.text().length(); firstLine++) {
      offset = file.nextLine(offset);
    }
    for (Separator separator : Separator.values()) {
      if (file.text().startsWith("sep=" + separator.character + "\n", offset)) { // Excel's line
        separators = List.of(separator);
      }
    }
    if (options.separator() != null) {
      separators = List.of(options.separator());
    }
    lineStarts.add(offset);
    while (lineStarts.size() <= MOST_LINES && offset < file.text().length()) {
      offset = file.nextLine(offset);
      lineStarts.add(offset);
    }
  }

  int count() {
    return lineStarts.size() - 1;
  }

  List<Separator> separators() {
    return separators;
  }

  int firstLine() {
    return firstLine;
  }

  int indexOf(int line) {
    return line - firstLine;
  }

  Row row(int index, Separator separator) {
    return Rows.split(text(index, index + 1), separator, firstLine + index);
  }

  /** The nearest line above that has anything in a cell, or -1. */
  int above(int index, Separator separator) {
    int above = index - 1;
    while (above >= 0
        && row(above, separator).isBlank()
        && !text(above, above + 1).contains("\"")) {
      above--;
    }
    return above;
  }

  /** A table that starts with this row. */
  Header withoutHeader(Row first, int width, Separator separator) {
    int offset = lineStarts.get(indexOf(first.line()));
    return new Header(
        separator,
        Collections.nCopies(width, ""),
        first.line(),
        offset,
        first.line(),
        Header.Guess.NONE);
  }

  /** The rows of numbers that the table leaves above it. */
  LineTally numbersAbove(Header header) {
    LineTally rows = new LineTally();
    for (int index = 0; index < indexOf(header.line()); index++) {
      Row row = row(index, header.separator());
      if (row.values() >= Math.max(2, row.filled() - 1)
          && !row.cell(0).startsWith("#")
          && !row.isComment()) {
        rows.add(row.line());
      }
    }
    return rows;
  }

  /** The ways in which a line can be cut into headings. */
  List<Header> readings(int index, Separator separator) {
    int end = recordEnd(index);
    String record = text(index, end);
    List<List<String>> cuts = new ArrayList<>();
    // NumPy and gnuplot put the header in a comment. But # can also head a column of row numbers.
    String bare = record.replaceFirst("^ *+[#%]++", "");
    for (String text : bare.equals(record) ? List.of(record) : List.of(bare, record)) {
      Row row = Rows.split(text, separator, firstLine + index);
      if (separator == Separator.SPACE && row.cell(0).endsWith(":")) { // a label: "Data: y x"
        cuts.add(row.cells().subList(1, row.cells().size()));
      }
      cuts.add(row.cells());
      if (separator == Separator.SPACE) {
        cuts.add(row.joinedAtSingleSpaces().cells());
        cuts.add(joinedToUnits(row.cells()));
      }
    }
    return cuts.stream()
        .distinct()
        .map(
            cut ->
                new Header(
                    separator,
                    cut,
                    firstLine + index,
                    lineStarts.get(end),
                    firstLine + end,
                    Header.Guess.NONE))
        .toList();
  }

  /** The index after a record's last line: a quoted heading may hold line breaks. */
  private int recordEnd(int index) {
    long quotes = 0;
    int last = Math.min(lineStarts.size() - 1, index + MOST_LINES_IN_A_HEADER);
    for (int end = index + 1; end <= last; end++) {
      quotes += text(end - 1, end).chars().filter(c -> c == '"').count();
      if (quotes % 2 == 0) {
        boolean opensACell = text(index, index + 1).matches("(?s)(.*[,;|\t ])?\"[^\"]*");
        return opensACell ? end : index + 1;
      }
    }
    return index + 1;
  }

  String text(int fromIndex, int toIndex) {
    return file.text().substring(lineStarts.get(fromIndex), lineStarts.get(toIndex));
  }

  private static List<String> joinedToUnits(List<String> words) {
    List<String> headings = new ArrayList<>();
    for (String word : words) {
      boolean unit = !headings.isEmpty() && (word.startsWith("(") || word.startsWith("["));
      headings.add(unit ? headings.remove(headings.size() - 1) + " " + word : word);
    }
    return headings;
  }
}
