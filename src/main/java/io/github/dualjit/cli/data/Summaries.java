package io.github.dualjit.cli.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds rows that summarize those above. A label raises the suspicion and arithmetic settles it,
 * since SD is also a state and Max a name.
 */
final class Summaries {
  private static final int MOST_DISTINCT_LABELS = 10_000;
  private static final int LAST_ROWS_CHECKED = 4;
  private static final int FEWEST_ROWS_ABOVE_UNLABELLED = 4;

  private record Label(String text, String word, boolean isPlain, boolean isGroup) {}

  private final int[] searched;
  private final List<Integer> labelColumns;
  private final int keyColumn;
  private final Map<String, Label> distinctLabels = new HashMap<>();
  private final List<@Nullable Label> labelOfRow = new ArrayList<>();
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

  /** Notes the label of each row that is kept. */
  void keep(Row row) {
    Label label = null;
    for (int i = 0; label == null && i < searched.length; i++) {
      label = labelIn(row.cell(searched[i]), searched[i]);
    }
    labelOfRow.add(label);
  }

  private @Nullable Label labelIn(String cell, int column) {
    if (cell.isEmpty() || Character.isDigit(cell.charAt(0))) {
      return null;
    }
    String statistic = SummaryWords.statisticIn(cell);
    if (statistic == null && !(column == keyColumn && Cell.isWord(cell))) {
      return null;
    }
    String word = Objects.requireNonNullElse(statistic, "text among numbers");
    boolean isGroup = labelColumns.contains(column);
    return distinctLabels.computeIfAbsent(
        distinctLabels.size() < MOST_DISTINCT_LABELS ? cell : word,
        unused -> new Label(cell, word, SummaryWords.isPlain(cell) && !isGroup, isGroup));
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
    for (int start = 0; start < table.rows(); start++) {
      if (labelOfRow.get(start) == null || found.get(start)) {
        continue;
      }
      List<Label> run =
          labelOfRow.subList(start, table.rows()).stream()
              .takeWhile(Objects::nonNull)
              .map(Objects::requireNonNull)
              .toList();
      if (!run.stream().allMatch(label -> categories.contains(label.word))) {
        judge(
            table,
            start,
            run,
            run.stream().anyMatch(label -> label.isPlain && !categories.contains(label.word)));
      }
      if (!found.get(start)) {
        run.forEach(label -> categories.add(label.word));
      }
      start += run.size();
    }
  }

  private void judge(DataTable table, int start, List<Label> run, boolean isPlain) {
    int end = start + run.size();
    int rowsBelow = table.rows() - end;
    boolean isOneCategory = run.size() > 1 && run.stream().distinct().count() == 1;
    boolean areGroups = run.stream().anyMatch(Label::isGroup);
    boolean mayBeSummary =
        start > 0 && !isOneCategory && !(areGroups && run.stream().distinct().count() < run.size());
    if (mayBeSummary
        && ((rowsBelow == 0 && isPlain)
            || addsUp(table, Math.min(found.length(), start), start, end))) {
      // Whatever few rows follow a table's only mean, such as a slope, are not data either.
      boolean closes =
          isPlain && found.isEmpty() && rowsBelow <= LAST_ROWS_CHECKED && start > LAST_ROWS_CHECKED;
      found.set(start, closes ? table.rows() : end);
    } else if (run.size() < table.rows()
        && (isPlain || (rowsBelow == 0 && !areGroups && !isOneCategory))) {
      doubted.set(start, end);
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
            .mapToObj(labelOfRow::get)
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
