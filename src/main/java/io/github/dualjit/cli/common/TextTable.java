package io.github.dualjit.cli.common;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** Aligned columns: labels on the left of the first, and all else on the right. */
public final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();
  private final boolean alignsRight;

  /** A table of numbers. */
  public TextTable() {
    this(true);
  }

  private TextTable(boolean alignsRight) {
    this.alignsRight = alignsRight;
  }

  /** A table of words, with every column on the left. */
  public static TextTable leftAligned() {
    return new TextTable(false);
  }

  /** Adds a row, which may be short. A heading is a row like any other. */
  public TextTable row(String... cells) {
    return row(List.of(cells));
  }

  public TextTable row(List<String> cells) {
    rows.add(List.copyOf(cells));
    return this;
  }

  public void print(PrintWriter out) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], width(row.get(column)));
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        String cell = row.get(column);
        String padding = " ".repeat(widths[column] - width(cell));
        boolean right = alignsRight && column > 0;
        line.append(right ? padding : cell).append(right ? cell : padding).append("  ");
      }
      out.println(line.toString().stripTrailing());
    }
  }

  /** Columns on a terminal, where a combining mark takes none and an ideograph two. */
  private static int width(String cell) {
    int width = 0;
    for (int at = 0; at < cell.length(); at = cell.offsetByCodePoints(at, 1)) {
      int c = cell.codePointAt(at);
      boolean wide =
          Character.isIdeographic(c)
              || (c >= 0x3040 && c <= 0x30FF)
              || (c >= 0xAC00 && c <= 0xD7A3);
      width += Character.getType(c) == Character.NON_SPACING_MARK ? 0 : wide ? 2 : 1;
    }
    return width;
  }
}
