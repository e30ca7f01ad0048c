package io.github.dualjit.cli.data;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows that summarize those above. A label raises the suspicion and arithmetic settles it,
 * since SD is also a state and Max a name.
 */
final class Summaries {
  /** Enough by themselves, at the end of a table. */
  private static final Set<String> PLAIN =
      Set.of(
          ("total totals grandtotal subtotal sum mean average avg median stdev stddev stdv std standarddeviation"
                  + " stderr standarderror variance mittelwert summe gesamt moyenne somme promedio")
              .split(" "));

  private static final Set<String> POSSIBLE =
      Set.of("sd se sem cv rsd var min max minimum maximum range count n all overall".split(" "));
  private static final int LONGEST_LABEL = 40;
  private static final int LAST_ROWS_CHECKED = 4;
  private static final int FEWEST_ROWS_ABOVE_UNLABELLED = 4;

  private record Label(String text, String word, boolean isPlain, boolean isGroup) {}

  private final int[] searched;
  private final List<Integer> labelColumns;
  private final int keyColumn;
  private final NavigableMap<Integer, Label> labels = new TreeMap<>();
  private final Map<String, Integer> uses = new HashMap<>();
  private final BitSet found = new BitSet();
  private final BitSet doubted = new BitSet();

  Summaries(
      Header header, Profile profile, List<Integer> numberColumns, List<Integer> labelColumns) {
    this.labelColumns = labelColumns;
    searched =
        IntStream.range(0, header.width())
            .filter(column -> !numberColumns.contains(column))
            .toArray();
    keyColumn = header.width() > 0 && profile.holdsValues(0) ? 0 : -1;
  }

  static boolean isLabelled(Row row) {
    return row.cells().stream().anyMatch(cell -> statisticIn(cell) != null);
  }

  /** Notes the label of a row that is kept under this index. */
  void keep(Row row, int index) {
    for (int column : searched) {
      String cell = row.cell(column);
      if (cell.isEmpty() || !Character.isLetter(cell.charAt(0))) {
        continue;
      }
      String word = statisticIn(cell);
      if (word == null && column == keyColumn && Cell.isWord(cell)) {
        word = "text among numbers";
      }
      if (word != null) {
        // A word on most of many rows is a category, and not worth the memory.
        if (uses.merge(word, 1, Integer::sum) <= 1000 + index / 100) {
          boolean isGroup = labelColumns.contains(column);
          labels.put(
              index, new Label(cell, word, PLAIN.contains(letters(cell)) && !isGroup, isGroup));
        }
        return;
      }
    }
  }

  /** The statistic that a label is, or starts or ends with, as in "Std. dev." or "Group mean". */
  private static @Nullable String statisticIn(String cell) {
    if (cell.length() > LONGEST_LABEL || cell.isEmpty()) {
      return null;
    }
    String whole = letters(cell);
    if (PLAIN.contains(whole) || POSSIBLE.contains(whole)) {
      return Character.isDigit(cell.charAt(cell.length() - 1)) ? null : whole; // Std1 is a standard
    }
    int space = cell.indexOf(' ');
    if (space < 0) {
      return null;
    }
    return Stream.of(cell.substring(0, space), cell.substring(cell.lastIndexOf(' ')))
        .map(Summaries::letters)
        .filter(word -> PLAIN.contains(word) || word.equals("sd"))
        .findFirst()
        .orElse(null);
  }

  private static String letters(String cell) {
    StringBuilder letters = new StringBuilder();
    for (int i = 0; i < cell.length(); i++) {
      if (Character.isLetter(cell.charAt(i))) {
        letters.append(Character.toLowerCase(cell.charAt(i)));
      }
    }
    return letters.toString();
  }

  /** The table without its summaries. */
  DataTable remove(DataText file, DataTable table, Consumer<String> notes) {
    judgeLabelled(table);
    if (found.isEmpty()) {
      judgeLastRows(table);
    }
    report(file, table, found, "left out ", " of statistics of the rows above", "", notes);
    report(
        file,
        table,
        doubted,
        "used ",
        " that may hold statistics of the others",
        "; start a line with # to leave it out",
        notes);
    return found.isEmpty() ? table : table.without(found);
  }

  /** Labelled rows that follow one another, as Mean and SD do, stand or fall together. */
  private void judgeLabelled(DataTable table) {
    Set<String> categories = new HashSet<>();
    int blockStart = 0;
    for (Integer start = labels.ceilingKey(0); start != null; ) {
      int end = start + 1;
      while (labels.containsKey(end)) {
        end++;
      }
      Collection<Label> run = labels.subMap(start, end).values();
      boolean isLast = end == table.rows();
      boolean repeats = run.stream().map(Label::text).distinct().count() < run.size();
      boolean isKnown = run.stream().allMatch(label -> categories.contains(label.word));
      if (!repeats && !isKnown) {
        boolean isPlain =
            run.stream().anyMatch(label -> label.isPlain && !categories.contains(label.word));
        if ((isLast && isPlain && start > 0) || addsUp(table, blockStart, start, end)) {
          found.set(start, end);
          blockStart = end;
        } else if (end - start < table.rows()
            && (isPlain || (isLast && run.stream().noneMatch(Label::isGroup)))) {
          doubted.set(start, end);
        }
      }
      if (!found.get(start)) {
        run.forEach(label -> categories.add(label.word));
      }
      start = labels.ceilingKey(end);
    }
  }

  private static boolean addsUp(DataTable table, int from, int start, int end) {
    for (int row = start; row < Math.min(end, start + LAST_ROWS_CHECKED); row++) {
      for (Statistics.Kind kind : Statistics.Kind.values()) {
        boolean isTelling = kind != Statistics.Kind.RANK || end - start > 1;
        if (isTelling && Statistics.holds(kind, table.columns(), from, start, row)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Without a known label, one statistic may be chance, but two in a row are not. */
  private void judgeLastRows(DataTable table) {
    int rows = table.rows();
    for (int start = Math.max(FEWEST_ROWS_ABOVE_UNLABELLED, rows - LAST_ROWS_CHECKED);
        start < rows && table.columns().length > 1;
        start++) {
      if (holds(Statistics.Kind.MEAN, table, start, start)
          || holds(Statistics.Kind.SUM, table, start, start)) {
        if (start + 1 < rows
            && holds(Statistics.Kind.SPREAD, table, start, start + 1)
            && varies(table, start)) {
          found.set(start, rows);
          doubted.clear(start, rows);
          return;
        }
        if (varies(table, start)) {
          doubted.set(start);
        }
      }
    }
  }

  private static boolean holds(Statistics.Kind kind, DataTable table, int above, int row) {
    return Statistics.holds(kind, table.columns(), 0, above, row);
  }

  private static boolean varies(DataTable table, int rows) {
    return Arrays.stream(table.columns())
            .filter(column -> Arrays.stream(column, 0, rows).anyMatch(x -> x != column[0]))
            .count()
        > 1;
  }

  private void report(
      DataText file,
      DataTable table,
      BitSet rows,
      String verb,
      String kind,
      String mend,
      Consumer<String> notes) {
    LineTally lines = new LineTally();
    rows.stream().map(table::line).forEach(lines::add);
    List<String> texts =
        rows.stream()
            .mapToObj(labels::get)
            .filter(Objects::nonNull)
            .map(label -> DataText.quote(label.text))
            .distinct()
            .limit(LAST_ROWS_CHECKED)
            .toList();
    lines.report(
        notes,
        file,
        verb,
        kind + (texts.isEmpty() ? "" : ", labelled " + String.join(", ", texts)) + mend);
  }
}
