package io.github.dualjit.cli.data;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * One record of a file.
 *
 * @param line where it starts, from 1
 * @param cells without quotes or surrounding space
 * @param oneSpaceBefore the cells that a single space parts from the one before
 * @param commented whether the line starts with #, which its first cell then does too
 * @param wrapped the first cell that holds a line break, or -1
 */
record Row(int line, List<String> cells, BitSet oneSpaceBefore, boolean commented, int wrapped) {
  /** The cell, or an empty one past the end. */
  String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  /** The number of cells, less empty ones at the end. */
  int filled() {
    int count = cells.size();
    while (count > 0 && cells.get(count - 1).isEmpty()) {
      count--;
    }
    return count;
  }

  boolean isBlank() {
    return filled() == 0;
  }

  /** A spreadsheet's #N/A in the first column starts no comment. */
  boolean isComment() {
    String first = cell(0);
    return commented
        ? !Cell.isMissing(first)
        : first.startsWith("%") || first.startsWith("//") || first.startsWith("```");
  }

  /** How many cells are numbers, dates or times. */
  int values() {
    return (int) cells.stream().filter(Cell::isValue).count();
  }

  int words() {
    return (int) cells.stream().filter(Cell::isWord).count();
  }

  /** The line after the record's last. */
  int nextLine() {
    return line
        + 1
        + (wrapped < 0 ? 0 : (int) String.join("", cells).chars().filter(c -> c == '\n').count());
  }

  Row withCells(List<String> others) {
    return new Row(line, others, new BitSet(0), commented, -1);
  }

  /** The same row if only wider gaps part cells, as in an aligned table with "New York" in it. */
  Row joinedAtSingleSpaces() {
    List<String> joined = new ArrayList<>();
    for (int start = 0; start < cells.size(); ) {
      int end = oneSpaceBefore.nextClearBit(start + 1);
      joined.add(String.join(" ", cells.subList(start, end)));
      start = end;
    }
    return withCells(joined);
  }
}
