package io.github.dualjit.cli.inputs;

import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.data.ColumnMatcher;
import io.github.dualjit.cli.data.DataBytes;
import io.github.dualjit.cli.data.DataFile;
import io.github.dualjit.cli.data.DataTable;
import io.github.dualjit.cli.data.TableOptions;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.NumberText;
import io.github.dualjit.tree.Statement.Declare;
import io.github.dualjit.tree.Statement.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.hipparchus.linear.Array2DRowRealMatrix;

/** Reads declared arrays from tables: a vector from one column, and a matrix from several. */
final class TableArrays {
  private final Collection<String> names;
  private final List<Declare> arrays;
  private final TableOptions options;
  private final Terminal terminal;
  private final Alignment alignment;
  private final Map<String, String> aliases;
  private final boolean hasOneFile;
  private final Set<String> unusedAliases;

  /** What each table holds, for when an array is in none. */
  private final List<String> headers = new ArrayList<>();

  /**
   * Checks {@code --column}.
   *
   * @param names all that the model declares
   * @param wanted the inputs that files may give
   */
  TableArrays(
      Collection<String> names,
      Collection<Declare> wanted,
      InputOptions options,
      Alignment alignment,
      Terminal terminal) {
    this.alignment = alignment;
    this.names = names;
    this.options = options.tables;
    this.terminal = terminal;
    arrays = wanted.stream().filter(TableArrays::fitsATable).toList();
    aliases = options.tables.aliases();
    hasOneFile = options.files.size() == 1;
    unusedAliases = new LinkedHashSet<>(aliases.keySet());
    List<String> known = arrays.stream().map(Declare::name).toList();
    for (String name : aliases.keySet()) {
      if (!known.contains(name)) {
        throw new IllegalArgumentException(
            ("--column: " + Names.quote(name) + " is not a vector or a matrix that needs data")
                + (Names.suggestion(name, known) + "; those are " + Names.list(known)));
      }
    }
  }

  private static boolean fitsATable(Declare input) {
    return input.dimensions().size() == 1 || isMatrix(input);
  }

  private static boolean isMatrix(Declare input) {
    return input.dimensions().size() == 2;
  }

  /** The arrays that have columns in this file. */
  Map<String, Object> byHeading(DataBytes bytes) {
    DataFile file = open(bytes, arrays);
    Map<Declare, List<Integer>> columns = new LinkedHashMap<>();
    Set<Integer> named = new HashSet<>();
    for (Declare array : arrays) {
      List<Integer> found = namedColumns(file, array, hasOneFile);
      columns.put(array, found);
      named.addAll(found);
    }
    ColumnMatcher matcher = new ColumnMatcher(file, names, named, terminal::tell);
    for (Declare array : arrays) {
      if (!aliases.containsKey(array.name())) {
        columns.put(
            array,
            isMatrix(array)
                ? MatrixColumns.numbered(file, array.name(), names, named, terminal::tell)
                : matcher.match(array.name()).stream().boxed().toList());
      }
    }
    columns.values().removeIf(List::isEmpty);
    headers.add(file.describeColumns());
    if (columns.isEmpty()) {
      terminal.warn(file.name() + " has no column for an array that needs data");
    }
    return read(file, columns);
  }

  /** A file that is one array. A column without a heading, beside others, holds row labels. */
  Object whole(DataBytes bytes, Declare array) {
    if (!fitsATable(array)) {
      throw new IllegalArgumentException(
          Names.quote(array.name()) + " has more dimensions than a table; give it as JSON");
    }
    boolean isNamed = aliases.containsKey(array.name());
    DataFile file = open(bytes, isNamed ? List.of(array) : List.of());
    List<Integer> columns = new ArrayList<>(namedColumns(file, array, true));
    if (!isNamed) {
      List<String> headings = file.headings();
      boolean hasHeader = headings.stream().anyMatch(heading -> !heading.isEmpty());
      IntStream.range(0, headings.size())
          .filter(column -> !hasHeader || !headings.get(column).isEmpty())
          .forEach(columns::add);
    }
    if (!isMatrix(array) && columns.size() > 1) {
      throw new IllegalArgumentException(
          (Names.quote(array.name()) + " is one column, but " + file.describeColumns())
              + ("; choose with --column " + array.name() + "=COLUMN"));
    }
    Object values = Objects.requireNonNull(read(file, Map.of(array, columns)).get(array.name()));
    if (values instanceof double[][] rows && !isNamed) {
      describeMatrix(array.name(), rows, file);
    }
    return values;
  }

  /** No heading was matched, so the shape is what shows that labels were taken for data. */
  private void describeMatrix(String name, double[][] rows, DataFile file) {
    double[] first = rows[0];
    terminal.tell(
        ("took " + Names.quote(name) + " for " + Digits.count(rows.length, "row") + " of ")
            + (Digits.count(first.length, "column") + " in " + file.name()));
  }

  private DataFile open(DataBytes bytes, List<Declare> expected) {
    List<String> headings = new ArrayList<>();
    for (Declare array : expected) {
      String alias = aliases.get(array.name());
      if (alias != null) {
        headings.addAll(isMatrix(array) ? MatrixColumns.references(alias) : List.of(alias));
      } else {
        headings.addAll(
            isMatrix(array) ? MatrixColumns.likelyHeadings(array.name()) : List.of(array.name()));
      }
    }
    return options.open(bytes, headings);
  }

  /** Those of {@code --column}. Every table has a column 1, so only a heading can choose a file. */
  private List<Integer> namedColumns(DataFile file, Declare array, boolean isItsFile) {
    String alias = aliases.get(array.name());
    if (alias == null) {
      return List.of();
    }
    String first = isMatrix(array) ? MatrixColumns.references(alias).get(0) : alias;
    if (!isItsFile && file.resembling(first).isEmpty()) {
      return List.of();
    }
    unusedAliases.remove(array.name());
    return isMatrix(array)
        ? MatrixColumns.listed(file, alias)
        : List.of(file.require("--column", alias));
  }

  /** Arrays of one declared length lose a row together. Others may be shorter, so go apart. */
  private Map<String, Object> read(DataFile file, Map<Declare, List<Integer>> columns) {
    Map<Node, List<Declare>> byLength = new LinkedHashMap<>();
    for (Declare array : columns.keySet()) {
      byLength.computeIfAbsent(array.dimensions().get(0), length -> new ArrayList<>()).add(array);
    }
    Map<String, Object> values = new LinkedHashMap<>();
    for (List<Declare> group : byLength.values()) {
      List<Integer> all = group.stream().map(columns::get).flatMap(List::stream).toList();
      String scope =
          byLength.size() == 1
              ? ""
              : ", for " + Names.list(group.stream().map(Declare::name).toList());
      DataTable table = file.read(all, note -> terminal.warn(note + scope));
      int from = 0;
      for (Declare array : group) {
        int to = from + Objects.requireNonNull(columns.get(array)).size();
        for (int i = from; i < to && array.role() == Role.INDEX; i++) {
          requireWhole(array, table, i, file, all.get(i));
        }
        double[][] own = Arrays.copyOfRange(table.columns(), from, to);
        values.put(array.name(), isMatrix(array) ? byRow(own) : own[0]);
        alignment.add(array, file.name(), table);
        from = to;
      }
    }
    return values;
  }

  private static double[][] byRow(double[][] columns) {
    return new Array2DRowRealMatrix(columns, false).transpose().getData();
  }

  private static void requireWhole(
      Declare array, DataTable table, int position, DataFile file, int column) {
    double[] numbers = table.columns()[position];
    for (int row = 0; row < numbers.length; row++) {
      if (numbers[row] != (int) numbers[row]) {
        throw new IllegalArgumentException(
            (file.name() + ", line " + table.line(row) + ", " + file.describe(column) + ": ")
                + (Names.quote(array.name()) + " is index data, so expected a whole number that")
                + (" fits an int, but found " + NumberText.text(numbers[row])));
      }
    }
  }

  void requireNamedColumns() {
    if (!unusedAliases.isEmpty()) {
      String name = unusedAliases.iterator().next();
      throw new IllegalArgumentException(
          ("--column: no table has the heading for " + Names.quote(name) + describeTables())
              + (". Among several files, a column's number needs --data " + name + "=FILE"));
    }
  }

  /** The end of a message about an array that nothing gave. */
  String advice(Declare array) {
    String name = array.name();
    if (!fitsATable(array)) {
      return "; " + Names.quote(name) + " has more dimensions than a table, so give --data JSON";
    }
    if (headers.isEmpty()) {
      return "; give --data FILE, a table or JSON that has " + Names.quote(name);
    }
    return describeTables()
        + (isMatrix(array)
            ? (".\nA matrix takes columns headed " + name + "1, " + name + "2 and so on, or those")
                + (" of --column '"
                    + name
                    + "=HEADING,HEADING', or all of --data "
                    + name
                    + "=FILE.")
            : (".\nName its column with --column '" + name + "=HEADING' or --column ")
                + (name + "=NUMBER."));
  }

  private String describeTables() {
    return headers.stream().map(header -> "; " + header).collect(Collectors.joining());
  }
}
