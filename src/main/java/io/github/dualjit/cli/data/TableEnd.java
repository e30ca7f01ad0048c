package io.github.dualjit.cli.data;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Tells a line that closes a table from a faulty row, and checks what comes after it. */
final class TableEnd {
  private final DataText file;
  private final Header header;
  private final Profile profile;
  private final List<Integer> wanted;
  private final LineTally leftOut = new LineTally();
  private String closing = "";

  TableEnd(DataText file, Header header, Profile profile, List<Integer> wanted) {
    this.file = file;
    this.header = header;
    this.profile = profile;
    this.wanted = wanted;
  }

  /** Whether a row that cannot be read is something else altogether, not a row with a mistake. */
  boolean isForeign(Row row) {
    return Cell.isWord(row.cell(profile.firstValueColumn()))
        || (row.values() == 0 && row.words() == row.filled())
        || row.cell(0).endsWith(":")
        || (!header.fits(row)
            && (row.filled() == 1
                ? Cell.parse(row.cell(0)) == null
                : row.words() >= 2 && !isData(row)));
  }

  /**
   * Leaves out a foreign row and all below it, unless the table goes on there.
   *
   * @param afterBlank whether a blank line comes before the row
   * @param fault what is wrong with the row, taken as data
   */
  void close(Row foreign, boolean afterBlank, DataException fault, Rows rest) {
    closing = String.join(" ", foreign.cells()).strip();
    boolean inOtherTable = false;
    boolean isSetApart = afterBlank;
    Row headings = null;
    for (Row next = foreign; next != null; next = rest.next()) {
      Row row = header.align(next);
      if (row.isComment()) {
        continue;
      }
      refuseSecondHeader(row);
      if (!inOtherTable
          && leftOut.count() > 0
          && isData(row)
          && header.fits(row)
          && !SummaryWords.isLabelled(row)) {
        inOtherTable = headings != null && heads(headings, row, isSetApart || leftOut.count() > 1);
        if (!inOtherTable) {
          throw foreign.values() > 0 && header.fits(foreign) ? fault : interruption(foreign, row);
        }
      }
      if (row.words() >= 2 && row.values() == 0) {
        headings = row;
      }
      leftOut.add(row.line());
    }
  }

  private boolean isData(Row row) {
    return wanted.stream().map(row::cell).allMatch(Cell::isValue) && profile.hasValuesInPlace(row);
  }

  /** Two words in mid-table may be a remark, so a header must stand apart, or share a heading. */
  private boolean heads(Row headings, Row row, boolean isSetApart) {
    List<String> words = headings.cells().stream().filter(Cell::isWord).toList();
    return headings.filled() == row.filled()
        && Set.copyOf(words).size() == words.size()
        && (isSetApart || !Collections.disjoint(words, header.headings()));
  }

  private void refuseSecondHeader(Row row) {
    List<String> cells = row.cells().stream().map(Headings::normalize).toList();
    boolean isAsWide = row.filled() >= Math.min(2, header.width()) && row.values() == 0;
    if (isAsWide
        && wanted.stream()
            .map(header.headings()::get)
            .allMatch(heading -> !heading.isEmpty() && cells.contains(heading))) {
      throw file.fault(
          row.line(),
          ("the header of line " + header.line() + " comes again; start this line with # to join")
              + (" the tables, or use --skip " + (row.line() - 1) + " for the second alone"));
    }
  }

  private DataException interruption(Row foreign, Row resumed) {
    return file.fault(
        foreign.line(),
        ("expected numbers, but found "
                + DataText.quote(closing)
                + ", and more rows follow from line ")
            + (resumed.line()
                + "; start this line with # to join the two data sets, or use --skip ")
            + (resumed.line() - 1 + " and --column for the second alone"));
  }

  void report(Consumer<String> notes) {
    leftOut.report(
        notes, file, "the table ends at " + DataText.quote(closing) + ", so left out ", "");
  }
}
