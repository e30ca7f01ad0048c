package io.github.dualjit.cli.data;

import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Gathers one column's labels. */
final class LabelCollector {
  // Fewer than for numbers, and in their own case: None is a treatment, and Na an element.
  private static final Set<String> MISSING =
      Set.of("", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null");

  private final int column;
  private final Map<String, Integer> indexes = new LinkedHashMap<>();
  private final IntStream.Builder ofRow = IntStream.builder();

  LabelCollector(int column) {
    this.column = column;
  }

  boolean isMissingIn(Row row) {
    return MISSING.contains(row.cell(column));
  }

  void add(Row row) {
    add(Normalizer.normalize(row.cell(column), Normalizer.Form.NFC));
  }

  private void add(String label) {
    ofRow.add(indexes.computeIfAbsent(label, unused -> indexes.size()));
  }

  /** The labels of some rows, numbered anew. */
  static LabelColumn select(LabelColumn labels, int[] rows) {
    LabelCollector selected = new LabelCollector(0);
    for (int row : rows) {
      selected.add(labels.names().get(labels.ofRow()[row]));
    }
    return selected.finish();
  }

  LabelColumn finish() {
    return new LabelColumn(List.copyOf(indexes.keySet()), ofRow.build().toArray());
  }
}
