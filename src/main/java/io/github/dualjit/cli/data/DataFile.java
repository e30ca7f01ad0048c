package io.github.dualjit.cli.data;

import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A data file whose header has been found. Columns are counted from 0 here and from 1 in messages.
 * Every fault is an {@link IllegalArgumentException} with a message for the user.
 */
public final class DataFile {
  private final DataText file;
  private final DataOptions options;
  private final TopLines top;
  private final Header header;

  /**
   * Finds the table in a file.
   *
   * @param name what messages call the file
   * @param names the headings and names that may be asked for, by which the header is known
   */
  public DataFile(String name, byte[] bytes, DataOptions options, Collection<String> names) {
    this.options = options;
    file = DataText.decode(name, bytes);
    top = new TopLines(file, options);
    header = new HeaderSearch(file, top, names).find();
  }

  public String name() {
    return file.name();
  }

  /** The text above each column, which is empty where there is none. */
  public List<String> headings() {
    return header.headings();
  }

  /** "t" for a column headed "t (s)" or "t/s". */
  public String headingWithoutUnit(int column) {
    return Headings.quantity(header.headings().get(column));
  }

  /** The column with this heading or, failing that, with it before a unit or in another case. */
  public OptionalInt resembling(String name) {
    return resembling(name, true);
  }

  OptionalInt resembling(String name, boolean inAnyCase) {
    String wanted = Headings.normalize(name);
    List<Predicate<String>> tests =
        List.of(
            wanted::equals,
            heading -> wanted.equals(Headings.withoutUnit(heading)),
            heading -> inAnyCase && wanted.equalsIgnoreCase(heading),
            heading -> inAnyCase && wanted.equalsIgnoreCase(Headings.withoutUnit(heading)),
            heading -> wanted.equals(Headings.quantity(heading)),
            heading -> inAnyCase && wanted.equalsIgnoreCase(Headings.quantity(heading)));
    for (Predicate<String> test : tests) {
      OptionalInt column = find(name, test);
      if (column.isPresent()) {
        return column;
      }
    }
    return OptionalInt.empty();
  }

  /** The column that an option names by its heading or by its number. */
  public int require(String option, String reference) {
    boolean isPosition =
        reference.matches("[1-9][0-9]{0,8}") && Integer.parseInt(reference) <= header.width();
    OptionalInt column =
        isPosition && header.guess() == Header.Guess.NUMBERS
            ? OptionalInt.empty()
            : resembling(reference);
    if (column.isPresent()) {
      return column.getAsInt();
    }
    if (isPosition) {
      return Integer.parseInt(reference) - 1;
    }
    throw new DataException(
        option + ": there is no column " + Names.quote(reference) + "; " + describeColumns());
  }

  private OptionalInt find(String name, Predicate<String> test) {
    OptionalInt found = OptionalInt.empty();
    for (int column = 0; column < header.width(); column++) {
      String heading = header.headings().get(column);
      if (!heading.isEmpty() && test.test(heading)) {
        if (found.isPresent()) {
          throw file.fault(
              header.line(),
              (Names.quote(name) + " could be " + header.describe(found.getAsInt()) + " or ")
                  + (header.describe(column) + "; choose by number, as in --column ")
                  + ((Names.isValid(name) ? name : "NAME") + "=" + (column + 1)));
        }
        found = OptionalInt.of(column);
      }
    }
    return found;
  }

  /** "column 2 ('y')". */
  public String describe(int column) {
    return header.describe(column);
  }

  /** A clause that says which columns there are. */
  public String describeColumns() {
    if (!header.isPresent()) {
      return ("the table in " + file.place(header.line()) + ", has no header, so its columns go by")
          + (" number, from 1 to " + header.width());
    }
    List<String> quoted = new ArrayList<>();
    for (String heading : header.headings()) {
      quoted.add(DataText.quote(heading));
    }
    return "the header in " + file.place(header.line()) + ", has " + Names.list(quoted);
  }

  /**
   * Reads some columns. The others may hold anything.
   *
   * @param notes is told of every row that is left out, and of every guess
   */
  public DataTable read(List<Integer> columns, Consumer<String> notes) {
    return read(columns, List.of(), notes);
  }

  /** Reads some columns as numbers, and some as labels. A column may be both. */
  public DataTable read(
      List<Integer> numberColumns, List<Integer> labelColumns, Consumer<String> notes) {
    reportStart(notes);
    return new TableReader(file, header, numberColumns, labelColumns, options).read(notes);
  }

  /** Tells of each guess about where the table starts, and what its first line means. */
  private void reportStart(Consumer<String> notes) {
    String place = file.place(header.line()) + ": ";
    String mend = "if the first column is an index, start the header with a heading for it";
    switch (header.guess()) {
      case NONE -> {}
      case ROW_NAMES ->
          notes.accept(
              place
                  + "the header is one cell short, so took column 1 for row names that have no heading");
      case TRAILING_SEPARATOR ->
          notes.accept(
              place
                  + "the header is one cell short, and took the rows to end in a separator; "
                  + mend);
      case UNDECIDED ->
          throw file.fault(
              header.line(),
              "the header is one cell short, and the rows do not show at which end; "
                  + mend
                  + ", and otherwise add one at the end");
      case NUMBERS ->
          notes.accept(
              place
                  + "took this for the header, though it holds numbers; --column counts from 1 at the left");
    }
    if (header.isPresent()) {
      top.numbersAbove(header).report(notes, file, "passed over ", " of numbers above the header");
      return;
    }
    if (header.line() > options.skip() + 1) {
      notes.accept(place + "took this for the first row; --skip confirms it");
    }
    List<Row> rows = header.sample(file, 2);
    boolean lacksCorner =
        rows.size() == 2 && rows.get(0).cell(0).isEmpty() && !rows.get(1).cell(0).isEmpty();
    if (lacksCorner || (!rows.isEmpty() && ShapeSearch.numbersTheColumns(rows.get(0)))) {
      notes.accept(
          place + "took this for data; if it heads the columns, use --skip " + header.line());
    }
  }
}
