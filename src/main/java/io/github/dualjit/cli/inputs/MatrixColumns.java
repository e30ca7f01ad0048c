package io.github.dualjit.cli.inputs;

import io.github.dualjit.cli.data.DataFile;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the columns of a matrix in a table. */
final class MatrixColumns {
  private static final String SPAN = "..";

  private MatrixColumns() {}

  /** The headings by which the header is known. */
  static List<String> likelyHeadings(String name) {
    List<String> headings = new ArrayList<>();
    for (int i = 0; i <= 2; i++) {
      headings.addAll(
          List.of(name + i, name + "_" + i, name + "." + i, name + " " + i, Names.entry(name, i)));
    }
    return headings;
  }

  /**
   * The columns headed X1, X2 and so on, in the order of their numbers. As for a vector, another
   * case serves only where the name's own is absent.
   *
   * @param names the model's, whose headings are not the matrix's
   * @param taken the columns that {@code --column} gave to others
   */
  static List<Integer> numbered(
      DataFile file,
      String name,
      Collection<String> names,
      Collection<Integer> taken,
      Consumer<String> notes) {
    String heading = Pattern.quote(name) + "(?:[_. ]?([0-9]{1,9})|\\[([0-9]{1,9})])";
    TreeMap<Integer, Integer> columns = new TreeMap<>();
    for (int flags : new int[] {0, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE}) {
      Pattern pattern = Pattern.compile(heading, flags);
      for (int column = 0; column < file.headings().size(); column++) {
        String label = file.headingWithoutUnit(column);
        Matcher match = pattern.matcher(label);
        if (match.matches() && !names.contains(label) && !taken.contains(column)) {
          int number = Integer.parseInt(match.group(match.group(1) == null ? 2 : 1));
          Integer earlier = columns.put(number, column);
          if (earlier != null) {
            throw unclear(
                file, name, file.describe(earlier) + " and " + file.describe(column) + " clash");
          }
        }
      }
      if (!columns.isEmpty()) {
        return inOrder(file, name, columns, notes);
      }
    }
    return List.of();
  }

  private static List<Integer> inOrder(
      DataFile file, String name, SortedMap<Integer, Integer> columns, Consumer<String> notes) {
    int expected = Math.min(columns.firstKey(), 1);
    for (int number : columns.keySet()) {
      if (number != expected) {
        throw unclear(file, name, "there is none numbered " + expected);
      }
      expected++;
    }
    List<String> headings = columns.values().stream().map(file.headings()::get).toList();
    notes.accept("took " + Names.quote(name) + " for the columns " + Names.list(headings));
    return List.copyOf(columns.values());
  }

  private static IllegalArgumentException unclear(DataFile file, String name, String cause) {
    return new IllegalArgumentException(
        (file.name() + ": among the columns of " + Names.quote(name) + ", " + cause)
            + ("; list them with --column '" + name + "=COLUMN,COLUMN'"));
  }

  /** The headings and numbers in a list such as {@code age,height} or {@code 2..5,7}. */
  static List<String> references(String list) {
    return Arrays.stream(list.split(",|" + Pattern.quote(SPAN), -1)).map(String::strip).toList();
  }

  /** The columns of such a list, in which a span has both its ends. */
  static List<Integer> listed(DataFile file, String list) {
    List<Integer> columns = new ArrayList<>();
    for (String item : list.split(",", -1)) {
      String[] ends = item.split(Pattern.quote(SPAN), 2);
      int first = file.require("--column", ends[0].strip());
      int last = file.require("--column", ends[ends.length - 1].strip());
      if (last < first) {
        throw new IllegalArgumentException(
            "--column: " + Names.quote(item) + " is empty, since its end is left of its start");
      }
      IntStream.rangeClosed(first, last).forEach(columns::add);
    }
    return columns;
  }
}
