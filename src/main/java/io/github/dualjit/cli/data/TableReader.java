package io.github.dualjit.cli.data;

import io.github.dualjit.cli.common.Digits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the rows below a header. Each one is used, or reported, or stops the reading. */
final class TableReader {
  private static final int MOST_UNIT_ROWS = 2;
  private static final Set<String> SUMMARIES =
      Set.of("total", "totals", "grand total", "subtotal", "sum", "mean", "average");

  private final DataText file;
  private final Header header;
  private final List<Integer> wanted;
  private final List<NumberColumn> columns = new ArrayList<>();
  private final List<Integer> labelColumns;
  private final List<LabelCollector> labels;
  private final List<Cell> cells = new ArrayList<>();
  private final List<DataTable.Gap> gaps = new ArrayList<>();
  private final LineTally incomplete = new LineTally();
  private final LineTally shortRows = new LineTally();
  private LineTally commentedOut = new LineTally();
  private LineTally units = new LineTally();
  private boolean commentsHoldData;
  private int[] lines = new int[64];
  private int size;
  private @Nullable Row first;
  private @Nullable Row last;

  TableReader(
      DataText file,
      Header header,
      List<Integer> wanted,
      List<Integer> labelColumns,
      @Nullable DecimalMark decimal) {
    this.file = file;
    this.header = header;
    this.wanted = wanted;
    this.labelColumns = labelColumns;
    labels = labelColumns.stream().map(LabelCollector::new).toList();
    for (int column : wanted) {
      columns.add(new NumberColumn(file, header, column, decimal));
    }
  }

  DataTable read(Consumer<String> notes) {
    readRows();
    if (size + incomplete.count() == 0 && commentedOut.count() > 0 && !wanted.contains(0)) {
      // Every row starts like a comment, so the first column holds labels such as #12.
      commentsHoldData = true;
      commentedOut = new LineTally();
      units = new LineTally();
      readRows();
    }
    refuseSummary();
    report(notes, incomplete, "left out ", " with a missing value");
    report(notes, commentedOut, "left out ", " of numbers, marked as a comment");
    report(notes, units, "passed over ", " of units or text below the header");
    report(notes, shortRows, "used ", " with too few cells, taking the last to be the absent ones");
    if (size == 0) {
      throw file.fault(
          header.line(),
          incomplete.count() == 0
              ? "the header has no rows of numbers below it"
              : "every row of the table lacks a value in a column that is needed");
    }
    double[][] numbers = new double[columns.size()][];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = columns.get(i).finish(columns, notes);
    }
    gaps.removeIf(gap -> gap.row() == size);
    return new DataTable(
        numbers,
        labels.stream().map(LabelCollector::finish).toList(),
        Arrays.copyOf(lines, size),
        incomplete.count(),
        gaps);
  }

  private void readRows() {
    Rows rows = header.rows(file);
    int next = 0;
    for (Row row = rows.next(); row != null; row = rows.next()) {
      // In a table of one column, a blank line is how an empty cell looks.
      for (; header.width() == 1 && size + incomplete.count() > 0 && next < row.line(); next++) {
        gaps.add(new DataTable.Gap(next, size));
      }
      next = row.line() + 1;
      refuseSwallowedRows(row);
      accept(header.align(row));
    }
  }

  private void report(Consumer<String> notes, LineTally rows, String verb, String kind) {
    if (rows.count() > 0) {
      notes.accept(file.name() + ": " + verb + rows + kind);
    }
  }

  private void accept(Row row) {
    if (row.isComment()) {
      if (wanted.stream().allMatch(c -> Cell.parse(row.cell(c).replace("#", "")) == null)) {
        return;
      }
      if (!commentsHoldData) {
        commentedOut.add(row);
        return;
      }
    }
    if (size + incomplete.count() == 0 && units.count() < MOST_UNIT_ROWS && holdsUnits(row)) {
      units.add(row);
      return;
    }
    if (row.cell(0).equals(header.headings().get(0)) && header.isPresent()) {
      refuseSecondHeader(row);
    }
    boolean isShort = row.cells().size() != header.width() && checkWidth(row);
    cells.clear();
    for (NumberColumn column : columns) {
      Cell cell = column.read(row);
      if (cell != null) {
        cells.add(cell);
      }
    }
    if (cells.size() < columns.size()
        || labels.stream().anyMatch(label -> label.isMissingIn(row))) {
      incomplete.add(row);
      gaps.add(new DataTable.Gap(row.line(), size));
      return;
    }
    for (int i = 0; i < cells.size(); i++) {
      columns.get(i).add(cells.get(i), row);
    }
    labels.forEach(label -> label.add(row));
    if (isShort) {
      shortRows.add(row);
    }
    if (size == lines.length) {
      lines = Arrays.copyOf(lines, size + size / 2);
    }
    lines[size++] = row.line();
    first = first == null ? row : first;
    last = row;
  }

  private boolean holdsUnits(Row row) {
    List<String> used = wanted.stream().map(row::cell).toList();
    return row.numbers() == 0
        && used.stream().noneMatch(cell -> cell.matches("(?s)[-+.]?[0-9](?!/).*"))
        && used.stream().anyMatch(cell -> cell.equals("-") || !Cell.isMissing(cell));
  }

  /** An unclosed quote, or two ditto marks, make one cell of the rows between. */
  private void refuseSwallowedRows(Row row) {
    if (row.wrapped() < 0) {
      return;
    }
    for (int column = row.wrapped(); column < row.cells().size(); column++) {
      for (String line : row.cell(column).split("\n", -1)) {
        Row inner = Rows.split(line, header.separator(), row.line());
        if (inner.cells().size() >= Math.max(2, header.width() - 1) && inner.numbers() > 0) {
          throw cellFault(
              row, column, "a quote opens a cell that takes in the rows below; close or remove it");
        }
      }
    }
  }

  private void refuseSecondHeader(Row row) {
    if (row.cells().equals(header.headings())) {
      throw file.fault(
          row.line(),
          ("the header of line " + header.line() + " comes again; start this line with # to join")
              + (" the tables, or use --skip " + (row.line() - 1) + " for the second alone"));
    }
  }

  /** Refuses a row whose cells may have shifted, and says whether it is short. */
  private boolean checkWidth(Row row) {
    if (header.fits(row)) {
      return false;
    }
    String found =
        ("expected " + Digits.count(header.width(), "cell") + ", as on line " + header.line())
            + (", but found " + row.filled());
    if (row.filled() > header.width()) {
      String mend =
          switch (header.separator()) {
            case COMMA -> "put quotes around a cell with a comma in it, such as \"1,5\"";
            case SPACE -> "put quotes around a cell with a space in it";
            default -> "give every column a heading, or name the separator with --separator";
          };
      throw cellFault(row, header.width(), found + "; " + mend);
    }
    boolean aligned =
        header.separator() == Separator.SPACE
            || (header.separator() == Separator.TAB && header.headings().lastIndexOf("") > 0);
    if (aligned) {
      throw cellFault(
          row,
          row.filled(),
          found
              + ", and blank space does not show which is absent; write NA for a missing value,"
              + " or start the line with # to leave it out");
    }
    return true;
  }

  private DataException cellFault(Row row, int column, String cause) {
    return new DataException(file.place(row.line()) + ", column " + (column + 1) + ": " + cause);
  }

  private void refuseSummary() {
    for (int column = 0; first != null && last != null && column < header.width(); column++) {
      if (!labelColumns.contains(column)
          && isSummary(last.cell(column))
          && !isSummary(first.cell(column))) {
        throw new DataException(
            (file.place(last.line()) + ", " + header.describe(column) + ": ")
                + (DataText.quote(last.cell(column)) + " marks a summary of the rows above; start")
                + " the line with # to leave it out, or reword the cell if it is data");
      }
    }
  }

  private static boolean isSummary(String cell) {
    return SUMMARIES.contains(cell.replace(":", "").toLowerCase(Locale.ROOT));
  }
}
