package io.github.dualjit.cli.data;

import io.github.dualjit.cli.common.Digits;
import java.util.StringJoiner;

/** Counts rows of one kind, and remembers the lines of the first few. */
final class LineTally {
  private static final int MOST_LISTED = 5;

  private final StringJoiner lines = new StringJoiner(", ");
  private int count;

  void add(Row row) {
    if (count++ < MOST_LISTED) {
      lines.add(Integer.toString(row.line()));
    }
  }

  int count() {
    return count;
  }

  /** "2 rows (lines 4, 9)". */
  @Override
  public String toString() {
    return (Digits.count(count, "row") + (count == 1 ? " (line " : " (lines ") + lines)
        + (count > MOST_LISTED ? ", ...)" : ")");
  }
}
