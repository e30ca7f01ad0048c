package io.github.dualjit.cli.data;

import io.github.dualjit.cli.common.Digits;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Judges rows with too few or too many cells. One is read if the difference lies in remarks after
 * the values, and refused if a value may have moved to another column.
 */
final class RowWidths {
  private static final Pattern SPLIT_NUMBER = Pattern.compile("(^|,)[-+]?[0-9]+,[0-9]+(,|$)");

  private final DataText file;
  private final Header header;
  private final Profile profile;
  private final int lastUsed;
  private final LineTally tooShort = new LineTally();
  private final LineTally tooLong = new LineTally();
  private final LineTally maybeSplit = new LineTally();

  /** The last used column is the rightmost that is read. */
  RowWidths(DataText file, Header header, Profile profile, int lastUsed) {
    this.file = file;
    this.header = header;
    this.profile = profile;
    this.lastUsed = lastUsed;
  }

  /** Why the row cannot be read, or null if it can. */
  @Nullable DataException fault(Row row) {
    if (isUsual(row)) {
      return null;
    }
    if (header.fits(row)) {
      return hasStrayNumber(row) ? strayNumber(row) : null;
    }
    if (row.filled() > header.width()) {
      return endsInRemarks(row) ? null : wrongCount(row, header.width(), "; " + mendForTooMany());
    }
    if (!isAligned() || lacksOnlyRemarks(row)) {
      return null;
    }
    return wrongCount(
        row,
        row.filled(),
        ", and blank space does not show which is absent; write NA for a missing value, or start the line with # to leave it out");
  }

  /** Notes what is doubtful about a row that is used. */
  void keep(Row row) {
    if (isUsual(row)) {
      return;
    }
    if (header.fits(row)) {
      if (row.cells().size() > profile.usualCells() && maySplitANumber(row)) {
        maybeSplit.add(row.line());
      }
    } else if (row.filled() <= header.width()) {
      if (!isAligned() || isNeverFilled(row.cells().size())) {
        tooShort.add(row.line());
      }
    } else if (profile.remarksStart() == header.width()
        || header.separator() != Separator.SPACE
        || !profile.holdsValuesThenText(row)) {
      tooLong.add(row.line());
    }
  }

  void report(Consumer<String> notes) {
    tooShort.report(
        notes, file, "used ", " with too few cells, taking the last to be the absent ones");
    tooLong.report(notes, file, "used ", " with too many cells, taking the last for remarks");
    maybeSplit.report(
        notes,
        file,
        "used ",
        " with more cells than the others; if a comma there is part of a number, put quotes around it");
  }

  /** Such a column may be no column at all, but the second word of a heading. */
  private boolean isNeverFilled(int column) {
    return profile.isEmpty(column) && !Headings.isForRemarks(header.headings().get(column));
  }

  private boolean isUsual(Row row) {
    return row.cells().size() == header.width()
        && (header.width() <= profile.usualCells() || header.separator() != Separator.COMMA);
  }

  private boolean isAligned() {
    return header.separator() == Separator.SPACE
        || (header.separator() == Separator.TAB && header.headings().lastIndexOf("") > 0);
  }

  /** An empty last column hides a cell too many, but then has a number that was pushed into it. */
  private boolean hasStrayNumber(Row row) {
    int column = profile.remarksStart();
    if (row.cells().size() <= profile.usualCells()
        || column <= lastUsed
        || column >= header.width()
        || Cell.parse(row.cell(column)) == null) {
      return false;
    }
    String heading = header.headings().get(column);
    boolean isForText = Headings.isForRemarks(heading) || (header.isPresent() && heading.isEmpty());
    return row.cells().size() > header.width() || (isForText && maySplitANumber(row));
  }

  private boolean maySplitANumber(Row row) {
    return header.separator() == Separator.COMMA
        && row.values() >= profile.remarksStart()
        && (row.cells().size() > header.width()
            || Cell.parse(row.cell(profile.remarksStart())) != null)
        && SPLIT_NUMBER.matcher(String.join(",", row.cells())).find();
  }

  private boolean endsInRemarks(Row row) {
    int start = profile.remarksStart();
    if (start <= lastUsed || !profile.hasValuesInPlace(row)) {
      return false;
    }
    if (Cell.parse(row.cell(start)) == null) {
      return Cell.isWord(row.cell(row.filled() - 1)) || Cell.isWord(row.cell(start));
    }
    // "3 repeats" is a remark, unless a label such as "Plot 3" may have pushed the numbers along.
    return header.separator() == Separator.SPACE
        && start < header.width()
        && profile.holdsText(start)
        && IntStream.range(0, start).allMatch(profile::holdsValues);
  }

  private boolean lacksOnlyRemarks(Row row) {
    int cells = row.cells().size();
    return cells > lastUsed
        && IntStream.range(cells, header.width()).allMatch(profile::holdsText)
        && profile.hasValuesInPlace(row);
  }

  private DataException strayNumber(Row row) {
    int column = profile.remarksStart();
    return file.fault(
        row.line(),
        header.describe(column),
        ("the row has more cells than the others, and " + DataText.quote(row.cell(column)))
            + (" may have been pushed here from the left; " + mendForTooMany()));
  }

  private String mendForTooMany() {
    return switch (header.separator()) {
      case COMMA ->
          "put quotes around a cell with a comma in it, such as \"1,5\", or give every column a heading";
      case SPACE -> "put quotes around a cell with a space in it, or give every column a heading";
      default -> "give every column a heading, or name the separator with --separator";
    };
  }

  private DataException wrongCount(Row row, int column, String advice) {
    return file.fault(
        row.line(),
        "column " + (column + 1),
        ("expected " + Digits.count(header.width(), "cell") + ", as on line " + header.line())
            + (", but found " + row.filled() + advice));
  }
}
