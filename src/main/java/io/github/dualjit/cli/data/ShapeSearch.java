package io.github.dualjit.cli.data;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table without names to go by: it is the rows that are shaped like most of those with
 * numbers.
 */
final class ShapeSearch {
  private final TopLines lines;
  private final RowNames rowNames;

  ShapeSearch(TopLines lines, RowNames rowNames) {
    this.lines = lines;
    this.rowNames = rowNames;
  }

  @Nullable Header find() {
    Header best = null;
    long mostValues = 0;
    for (Separator separator : lines.separators()) {
      List<Row> rows = new ArrayList<>();
      for (int index = 0; index < lines.count(); index++) {
        Row row = lines.row(index, separator);
        if (!isComment(row) && row.values() > 0) {
          rows.add(row);
        }
      }
      if (rows.isEmpty()) {
        continue;
      }
      int width =
          rows.stream().map(row -> row.cells().size()).sorted().toList().get(rows.size() / 2);
      rows.removeIf(row -> row.cells().size() != width);
      long values = rows.stream().mapToLong(Row::values).sum();
      if (values > mostValues) {
        mostValues = values;
        best = headerOf(rows, separator);
      }
    }
    return best;
  }

  private static boolean isComment(Row row) {
    return row.cell(0).startsWith("#") || row.isComment();
  }

  private Header headerOf(List<Row> rows, Separator separator) {
    int width = rows.get(0).cells().size();
    Profile profile = new Profile(rows, width);
    int key = profile.firstValueColumn();
    // A word, or a date above numbers, is a heading. A mistyped number is a row, to be refused.
    Predicate<Row> isData =
        row ->
            profile.isOfItsKind(row, key)
                || !(Cell.isWord(row.cell(key)) || Cell.isValue(row.cell(key)));
    Row typical = rows.stream().filter(isData).findFirst().orElse(rows.get(0));
    Row first = firstRow(typical, profile, separator);
    int index = lines.indexOf(first.line());
    if (numbersTheColumns(first) && first.cell(0).isEmpty()) {
      return lines.readings(index, separator).get(0).with(Header.Guess.NUMBERS);
    }
    int above = lines.above(index, separator);
    for (Header reading : above < 0 ? List.<Header>of() : lines.readings(above, separator)) {
      Header header = rowNames.placeHeadings(reading);
      boolean hasText =
          header.headings().stream()
              .anyMatch(
                  cell ->
                      !cell.isEmpty()
                          && Cell.parse(cell) == null
                          && (Cell.isWord(cell) || !profile.holdsStamps(key)));
      if (hasText && header.dataLine() <= first.line() && header.fits(typical)) {
        boolean hasNumbers =
            header.headings().stream().anyMatch(cell -> Cell.parse(cell) != null)
                && !isComment(lines.row(above, separator));
        return hasNumbers && header.guess() == Header.Guess.NONE
            ? header.with(Header.Guess.NUMBERS)
            : header;
      }
    }
    return lines.withoutHeader(first, width, separator);
  }

  /** Rows above the first typical one belong to the table if they differ only in their remarks. */
  private Row firstRow(Row typical, Profile profile, Separator separator) {
    Row first = typical;
    for (int index = lines.indexOf(typical.line()) - 1; index >= 0; index--) {
      Row row = lines.row(index, separator);
      if (row.isBlank() || isComment(row)) {
        continue;
      }
      if (row.values() < 2 // "100 points" is a title
          || row.cells().size() < profile.remarksStart()
          || !profile.holdsValuesThenText(row)) {
        break;
      }
      first = row;
    }
    return first;
  }

  /**
   * Whether the row is 0, 1, 2 and so on, perhaps after an empty cell, as pandas heads an array.
   */
  static boolean numbersTheColumns(Row row) {
    int from = row.cell(0).isEmpty() ? 1 : 0;
    return row.filled() > 1
        && IntStream.range(from, row.filled())
            .allMatch(column -> row.cell(column).equals(Integer.toString(column - from)));
  }
}
