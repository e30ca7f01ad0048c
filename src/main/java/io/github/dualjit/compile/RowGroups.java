package io.github.dualjit.compile;

import io.github.dualjit.derive.Pattern;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Deals out some rows of a matrix in groups that one sweep can serve, as their columns differ. It
 * is a greedy colouring that takes a bit for each row, and a pass over them for each colour.
 */
final class RowGroups {
  private final BitSet waiting = new BitSet();
  private final BitSet group = new BitSet();
  private final BitSet columns = new BitSet();
  private @Nullable Pattern layout;
  private boolean isTriangle;

  /** A triangle is the lower one of a symmetric matrix. */
  void begin(Pattern layout, boolean isTriangle) {
    this.layout = layout;
    this.isTriangle = isTriangle;
    waiting.clear();
  }

  void add(int row) {
    waiting.set(row);
  }

  /** Goes on to the next group, and returns whether there is one. */
  boolean advance() {
    Pattern rows = Objects.requireNonNull(layout);
    group.clear();
    columns.clear();
    for (int row = waiting.nextSetBit(0); row >= 0; row = waiting.nextSetBit(row + 1)) {
      if (fits(rows, row)) {
        group.set(row);
        for (int entry = rows.start(row); entry < rows.start(row + 1); entry++) {
          columns.set(rows.column(entry));
        }
      }
    }
    waiting.andNot(group);
    return !group.isEmpty();
  }

  /** The group's first row from this one on, or -1. */
  int next(int row) {
    return group.nextSetBit(row);
  }

  private boolean fits(Pattern rows, int row) {
    for (int entry = rows.start(row); entry < rows.start(row + 1); entry++) {
      int column = rows.column(entry);
      if (columns.get(column) || (isTriangle && meetsGroup(rows, column))) {
        return false;
      }
    }
    return true;
  }

  /** Whether a row of the group has this column in the triangle that is not listed. */
  private boolean meetsGroup(Pattern rows, int column) {
    for (int entry = rows.start(column); entry < rows.start(column + 1); entry++) {
      if (group.get(rows.column(entry))) {
        return true;
      }
    }
    return false;
  }
}
