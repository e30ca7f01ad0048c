package io.github.dualjit.cli.data;

import java.util.List;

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

  /** In order. Those below the last row move nothing, and are not listed. */
  public List<Gap> gaps() {
    return gaps;
  }
}
