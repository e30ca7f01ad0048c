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
    header = new HeaderSearch(file, options, names).find();
  }

  public String name() {
    return file.name();
  }

  /** The text above each column, which is empty where there is none. */
  public List<String> headings() {
    return header.headings();
  }

  /** "t" for a column headed "t (s)". */
  public String headingWithoutUnit(int column) {
    return Header.withoutUnit(header.headings().get(column));
  }

  /** The column with this heading or, failing that, with it before a unit or in another case. */
  public OptionalInt resembling(String name) {
    return resembling(name, true);
  }

  OptionalInt resembling(String name, boolean inAnyCase) {
    String wanted = Header.normalize(name);
    List<Predicate<String>> tests =
        List.of(
            wanted::equals,
            heading -> wanted.equals(Header.withoutUnit(heading)),
            wanted::equalsIgnoreCase,
            heading -> wanted.equalsIgnoreCase(Header.withoutUnit(heading)));
    for (Predicate<String> test : inAnyCase ? tests : tests.subList(0, 2)) {
      OptionalInt column = find(name, test);
      if (column.isPresent()) {
        return column;
      }
    }
    return OptionalInt.empty();
  }

  /** The column that an option names by its heading or by its number. */
  public int require(String option, String reference) {
    OptionalInt column = resembling(reference);
    if (column.isPresent()) {
      return column.getAsInt();
    }
    if (reference.matches("[1-9][0-9]{0,8}") && Integer.parseInt(reference) <= header.width()) {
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
    if (!header.isPresent() && header.line() > options.skip() + 1) {
      notes.accept(file.place(header.line()) + ": took this for the first row; --skip confirms it");
    }
    return new TableReader(file, header, numberColumns, labelColumns, options.decimal())
        .read(notes);
  }
}
