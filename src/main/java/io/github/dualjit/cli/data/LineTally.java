package io.github.dualjit.cli.data;

import io.github.dualjit.cli.common.Digits;
import java.util.StringJoiner;
import java.util.function.Consumer;

/** Counts rows of one kind, and remembers the lines of the first few. */
final class LineTally {
  private static final int MOST_LISTED = 5;

  private final StringJoiner lines = new StringJoiner(", ");
  private int count;

  void add(int line) {
    if (count++ < MOST_LISTED) {
      lines.add(Integer.toString(line));
    }
  }

  int count() {
    return count;
  }

  /** Says nothing if there are no rows. */
  void report(Consumer<String> notes, DataText file, String before, String after) {
    if (count > 0) {
      notes.accept(file.name() + ": " + before + this + after);
    }
  }

  /** "2 rows (lines 4, 9)". */
  @Override
  public String toString() {
    return (Digits.count(count, "row") + (count == 1 ? " (line " : " (lines ") + lines)
        + (count > MOST_LISTED ? ", ...)" : ")");
  }
}
