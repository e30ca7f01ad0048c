package io.github.dualjit.jmh.report;

import io.github.dualjit.jmh.result.Estimate;
import java.util.ArrayList;
import java.util.List;

/** A Markdown table. */
final class Table {
  private final List<String> header;
  private final List<String> rows = new ArrayList<>();

  Table(String... header) {
    this.header = List.of(header);
  }

  /** Adds a row of texts and estimates; a target fills two cells. */
  void row(Object... cells) {
    List<String> texts = new ArrayList<>();
    for (Object cell : cells) {
      if (cell instanceof Target target) {
        texts.add(target.measurement());
        texts.add(target.verdict());
      } else {
        texts.add(cell instanceof Estimate estimate ? Figures.number(estimate) : cell.toString());
      }
    }
    if (texts.size() != header.size()) {
      throw new IllegalArgumentException("expected cells for " + header + ", not " + texts);
    }
    rows.add(line(texts));
  }

  /** Returns the text, which is empty if there are no rows. */
  @Override
  public String toString() {
    String rule = "| --- |" + " ---: |".repeat(header.size() - 1) + "\n";
    return rows.isEmpty() ? "" : line(header) + rule + String.join("", rows);
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
