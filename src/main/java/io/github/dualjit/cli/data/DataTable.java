package io.github.dualjit.cli.data;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The complete rows of the columns that were asked for. It shares its arrays: do not change them.
 */
public final class DataTable {
  /** A line that was left out for a missing value, and the row that has moved up to its place. */
  public record Gap(int line, int row) {}

  private final List<Gap> gaps;
  private final double[][] columns;
  private final List<LabelColumn> labels;
  private final int[] lines;
  private final int incompleteRows;

  DataTable(
      double[][] columns,
      List<LabelColumn> labels,
      int[] lines,
      int incompleteRows,
      List<Gap> gaps) {
    this.gaps = gaps;
    this.columns = columns;
    this.labels = labels;
    this.lines = lines;
    this.incompleteRows = incompleteRows;
  }

  /** The numbers by {@code [column][row]}, in the order asked for. All are finite. */
  public double[][] columns() {
    return columns;
  }

  /** The label column at this place, from 0, among those asked for. */
  public LabelColumn labels(int k) {
    return labels.get(k);
  }

  public int rows() {
    return lines.length;
  }

  /** The line of the file, from 1, that a row came from. */
  public int line(int row) {
    return lines[row];
  }

  /** How many rows were left out because a value was missing. */
  public int incompleteRows() {
    return incompleteRows;
  }

  /** The table less some rows, which were never data and so leave no gap. */
  DataTable without(BitSet rows) {
    int[] kept = IntStream.range(0, rows()).filter(row -> !rows.get(row)).toArray();
    double[][] numbers =
        Arrays.stream(columns)
            .map(column -> Arrays.stream(kept).mapToDouble(row -> column[row]).toArray())
            .toArray(double[][]::new);
    List<Gap> moved = new ArrayList<>();
    for (Gap gap : gaps) {
      int place = Arrays.binarySearch(kept, gap.row);
      int row = place >= 0 ? place : -place - 1;
      if (row < kept.length) {
        moved.add(new Gap(gap.line, row));
      }
    }
    return new DataTable(
        numbers,
        labels.stream().map(column -> LabelCollector.select(column, kept)).toList(),
        Arrays.stream(kept).map(this::line).toArray(),
        incompleteRows,
        moved);
  }

  /** In order. Those below the last row move nothing, and are not listed. */
  public List<Gap> gaps() {
    return gaps;
  }
}
