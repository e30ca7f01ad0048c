package io.github.dualjit.cli.data;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows below a header. Each one is used, or reported, or stops the reading. */
final class TableReader {
  private static final int MOST_UNIT_ROWS = 2;

  private final DataText file;
  private final Header header;
  private final List<Integer> wanted;
  private final List<ValueColumn> columns = new ArrayList<>();
  private final List<LabelCollector> labels;
  private final Profile profile;
  private final RowWidths widths;
  private final TableEnd end;
  private final Summaries summaries;
  private final Blocks blocks = new Blocks();
  private final List<DataTable.Gap> gaps = new ArrayList<>();
  private final IntStream.Builder lines = IntStream.builder();
  private final int[] needed;
  private final BitSet filled = new BitSet();
  private final LineTally incomplete = new LineTally();
  private LineTally commentedOut = new LineTally();
  private LineTally units = new LineTally();
  private boolean commentsHoldData;
  private int size;

  TableReader(
      DataText file,
      Header header,
      List<Integer> wanted,
      List<Integer> labelColumns,
      DataOptions options) {
    this.file = file;
    this.header = header;
    this.wanted = wanted;
    profile = Profile.of(file, header, wanted);
    for (int column : wanted) {
      columns.add(
          profile.holdsStamps(column)
              ? new DateColumn(file, header, column, options.dateOrder())
              : new NumberColumn(file, header, column, options.decimal()));
    }
    labels = labelColumns.stream().map(LabelCollector::new).toList();
    needed = Stream.concat(wanted.stream(), labelColumns.stream()).mapToInt(c -> c).toArray();
    int lastUsed = IntStream.of(needed).reduce(0, Math::max);
    widths = new RowWidths(file, header, profile, lastUsed);
    end = new TableEnd(file, header, profile, wanted);
    summaries = new Summaries(header, profile, wanted, labelColumns);
  }

  DataTable read(Consumer<String> notes) {
    readRows();
    if (!hasStarted() && commentedOut.count() > 0 && !wanted.contains(0)) {
      // Every row starts like a comment, so the first column holds labels such as #12.
      commentsHoldData = true;
      commentedOut = new LineTally();
      units = new LineTally();
      readRows();
    }
    incomplete.report(notes, file, "left out ", " with a missing value");
    commentedOut.report(notes, file, "left out ", " of numbers, marked as a comment");
    units.report(notes, file, "passed over ", " of units or text below the header");
    widths.report(notes);
    end.report(notes);
    if (size == 0) {
      throw file.fault(
          header.line(),
          incomplete.count() == 0
              ? "the header has no rows of numbers below it"
              : "every row of the table lacks a value in " + lackingColumn());
    }
    double[][] numbers =
        columns.stream().map(column -> column.finish(columns, notes)).toArray(double[][]::new);
    gaps.removeIf(gap -> gap.row() == size);
    DataTable all =
        new DataTable(
            numbers,
            labels.stream().map(LabelCollector::finish).toList(),
            lines.build().toArray(),
            incomplete.count(),
            gaps);
    DataTable table = summaries.remove(file, all, notes);
    blocks.report(file, table, labels.size(), notes);
    return table;
  }

  private boolean hasStarted() {
    return size + incomplete.count() > 0;
  }

  private String lackingColumn() {
    int empty = filled.nextClearBit(0);
    return empty < needed.length ? header.describe(needed[empty]) : "a column that is needed";
  }

  private void readRows() {
    Rows rows = header.rows(file);
    int next = 0;
    for (Row split = rows.next(); split != null; split = rows.next()) {
      boolean afterBlank = hasStarted() && next < split.line();
      if (afterBlank) {
        passBlankLines(next, split.line());
      }
      next = split.nextLine();
      refuseSwallowedRows(split);
      Row row = header.align(split);
      DataException fault = passesOver(row) ? null : accept(row);
      if (fault != null) {
        if (!hasStarted() || !end.isForeign(row)) {
          throw fault;
        }
        end.close(row, afterBlank, fault, rows);
        return;
      }
    }
  }

  private void passBlankLines(int from, int to) {
    blocks.blankAt(from);
    // In a table of one column, a blank line is how an empty cell looks.
    for (int line = from; header.width() == 1 && line < to; line++) {
      gaps.add(new DataTable.Gap(line, size));
    }
  }

  /** Whether the row is a comment, or units below the header. */
  private boolean passesOver(Row row) {
    if (row.isComment()) {
      if (wanted.stream().noneMatch(c -> Cell.isValue(row.cell(c).replace("#", "")))) {
        blocks.commentAt(row.line());
        return true;
      }
      if (!commentsHoldData) {
        blocks.commentAt(row.line());
        commentedOut.add(row.line());
        return true;
      }
    }
    if (!hasStarted() && units.count() < MOST_UNIT_ROWS && holdsUnits(row)) {
      units.add(row.line());
      return true;
    }
    return false;
  }

  /** Keeps the row or leaves it out as incomplete, or else says what is wrong with it. */
  private @Nullable DataException accept(Row row) {
    DataException fault = widths.fault(row);
    if (fault != null) {
      return fault;
    }
    boolean isComplete = true;
    for (int i = 0; i < columns.size(); i++) {
      if (!columns.get(i).tryRow(row)) {
        if (!Cell.isMissing(row.cell(wanted.get(i)))) {
          return notAValue(row, i);
        }
        isComplete = false;
      } else {
        filled.set(i);
      }
    }
    for (int i = 0; i < labels.size(); i++) {
      if (labels.get(i).isMissingIn(row)) {
        isComplete = false;
      } else {
        filled.set(columns.size() + i);
      }
    }
    if (isComplete) {
      keep(row);
    } else {
      incomplete.add(row.line());
      gaps.add(new DataTable.Gap(row.line(), size));
    }
    return null;
  }

  private void keep(Row row) {
    for (ValueColumn column : columns) {
      column.keep(row);
    }
    for (LabelCollector label : labels) {
      label.add(row);
    }
    widths.keep(row);
    summaries.keep(row);
    size++;
    lines.add(row.line());
  }

  private DataException notAValue(Row row, int position) {
    int column = wanted.get(position);
    return file.fault(
        row.line(),
        header.describe(column),
        ("expected "
                + columns.get(position).expected()
                + ", but found "
                + DataText.quote(row.cell(column)))
            + "; mend it, write NA for a missing value, or start the line with # to leave it out");
  }

  /** Above numbers, a date counts as text: it says when they were measured. */
  private boolean holdsUnits(Row row) {
    List<String> used = wanted.stream().map(row::cell).toList();
    return row.cells().stream().allMatch(cell -> Cell.parse(cell) == null)
        && wanted.stream().noneMatch(column -> profile.isOfItsKind(row, column))
        && used.stream()
            .noneMatch(cell -> cell.matches("(?s)[-+.]?[0-9](?!/).*") && !Cell.isValue(cell))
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
        if (inner.cells().size() >= Math.max(2, header.width() - 1) && inner.values() > 0) {
          throw file.fault(
              row.line(),
              "column " + (column + 1),
              "a quote opens a cell that takes in the rows below; close or remove it");
        }
      }
    }
  }
}
