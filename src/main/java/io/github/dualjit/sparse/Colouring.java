package io.github.dualjit.sparse;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.derive.Pattern;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.math.Reals;
import io.github.dualjit.tree.Interrupts;
import java.util.Arrays;

/**
 * Groups of columns, or of rows, whose entries one sweep gives apart, because no two of a group
 * share a row. A few long rows would make every column a group, so those are swept back instead; in
 * a symmetric matrix, as columns.
 */
public final class Colouring {
  /** A sweep back costs about this many forward. */
  private static final int BACKWARD_COST = 2;

  private final int forward;
  private final Adjacency seeds;
  private final Adjacency entries;

  /** Takes only the lower triangle of a symmetric matrix. */
  public Colouring(Pattern pattern, boolean isSymmetric) {
    int[] rowPointers = pattern.rowPointers();
    Adjacency byRow = adjacency(pattern, rowPointers, true, isSymmetric);
    Adjacency byColumn = isSymmetric ? byRow : adjacency(pattern, rowPointers, false, true);
    boolean[] isLong = longRows(byRow, pattern.columnCount(), isSymmetric ? 1 : BACKWARD_COST);
    int[] ofColumn = IntList.filled(pattern.columnCount(), NONE);
    int[] ofRow = IntList.filled(pattern.rowCount(), NONE);
    IntList columns = new IntList();
    for (int column = 0; column < ofColumn.length; column++) {
      if (!(isSymmetric && isLong[column])) {
        columns.add(column);
      }
    }
    IntList rows = new IntList();
    for (int row = 0; row < ofRow.length; row++) {
      if (isLong[row]) {
        rows.add(row);
      }
    }
    forward = colour(columns, byColumn, isLong, ofColumn, 0);
    int count = colour(rows, byRow, new boolean[ofColumn.length], ofRow, forward);
    seeds = new Adjacency(count, false);
    do {
      addSeeds(ofColumn);
      addSeeds(ofRow);
    } while (seeds.endPass());
    entries = new Adjacency(count, true);
    do {
      for (int row = 0; row < ofRow.length; row++) {
        for (int entry = rowPointers[row]; entry < rowPointers[row + 1]; entry++) {
          int column = pattern.column(entry);
          int colour =
              isLong[row]
                  ? ofRow[row]
                  : isSymmetric && isLong[column] ? ofRow[column] : ofColumn[column];
          entries.add(colour, entry, isLong[row] ? column : row);
        }
      }
    } while (entries.endPass());
  }

  private void addSeeds(int[] colours) {
    for (int i = 0; i < colours.length; i++) {
      if (colours[i] != NONE) {
        seeds.add(colours[i], i, 0);
      }
    }
  }

  private static Adjacency adjacency(
      Pattern pattern, int[] rowPointers, boolean fromRows, boolean fromColumns) {
    Adjacency lines = new Adjacency(fromRows ? pattern.rowCount() : pattern.columnCount(), false);
    do {
      for (int row = 0; row < pattern.rowCount(); row++) {
        for (int entry = rowPointers[row]; entry < rowPointers[row + 1]; entry++) {
          int column = pattern.column(entry);
          if (fromRows) {
            lines.add(row, column, 0);
          }
          if (fromColumns && !(fromRows && row == column)) {
            lines.add(column, row, 0);
          }
        }
      }
    } while (lines.endPass());
    return lines;
  }

  /** The longest rows, as many as make the least number of sweeps seem smallest. */
  private static boolean[] longRows(Adjacency byRow, int columns, int cost) {
    long[] rows = new long[byRow.nodes()];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = (long) -byRow.degree(row) << 32 | row;
    }
    Arrays.sort(rows);
    int[] heights = new int[columns];
    long tallest = 0;
    long least = Long.MAX_VALUE;
    int best = 0;
    for (int taken = 0; cost * tallest < least; taken++) {
      int length = taken == rows.length ? 0 : byRow.degree((int) rows[taken]);
      if (length + cost * tallest < least) {
        least = length + cost * tallest;
        best = taken;
      }
      for (int k = 0; k < length; k++) {
        tallest = Math.max(tallest, ++heights[byRow.targets[byRow.starts[(int) rows[taken]] + k]]);
      }
    }
    boolean[] isLong = new boolean[rows.length];
    for (int i = 0; i < best; i++) {
      isLong[(int) rows[i]] = true;
    }
    return isLong;
  }

  /**
   * Gives each line the first colour that no line has with which it shares a crossing one, trying
   * 64 colours at a time. Returns the first colour that is left.
   */
  private static int colour(
      IntList lines, Adjacency crossings, boolean[] isIgnored, int[] colours, int first) {
    int next = first;
    long[] used = new long[isIgnored.length];
    while (!lines.isEmpty()) {
      Interrupts.poll(-1);
      Arrays.fill(used, 0);
      int base = next;
      int left = 0;
      for (int i = 0; i < lines.size(); i++) {
        int line = lines.get(i);
        int end = crossings.starts[line + 1];
        long taken = 0;
        for (int edge = crossings.starts[line]; edge < end && taken != -1; edge++) {
          taken |= used[crossings.targets[edge]];
        }
        if (taken == -1) {
          lines.set(left++, line);
          continue;
        }
        int bit = Long.numberOfTrailingZeros(~taken);
        for (int edge = crossings.starts[line]; edge < end; edge++) {
          if (!isIgnored[crossings.targets[edge]]) {
            used[crossings.targets[edge]] |= 1L << bit;
            colours[line] = base + bit;
            next = Math.max(next, base + bit + 1);
          }
        }
      }
      lines.truncate(left);
    }
    return next;
  }

  public int count() {
    return seeds.nodes();
  }

  /** Whether a colour is one of rows. */
  public boolean isBackward(int colour) {
    return colour >= forward;
  }

  /** Sets a vector's element for each line of a colour. */
  public void seed(int colour, Object vector, int offset, double value) {
    for (int i = seeds.starts[colour]; i < seeds.starts[colour + 1]; i++) {
      Reals.set(vector, offset + seeds.targets[i], value);
    }
  }

  /** Copies a colour's entries from the result of its sweep to the matrix. */
  public void recover(int colour, Object line, Object matrix) {
    for (int i = entries.starts[colour]; i < entries.starts[colour + 1]; i++) {
      Reals.set(matrix, entries.targets[i], Reals.get(line, entries.labels[i]));
    }
  }

  /** The reverse of {@link #recover}. */
  public void compress(int colour, Object matrix, Object line) {
    for (int i = entries.starts[colour]; i < entries.starts[colour + 1]; i++) {
      Reals.set(line, entries.labels[i], Reals.get(matrix, entries.targets[i]));
    }
  }

  public boolean areFinite(int colour, Object matrix) {
    for (int i = entries.starts[colour]; i < entries.starts[colour + 1]; i++) {
      if (!Double.isFinite(Reals.get(matrix, entries.targets[i]))) {
        return false;
      }
    }
    return true;
  }
}
