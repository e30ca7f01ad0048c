package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.data.DataTable;
import io.github.dualjit.cli.data.LabelColumn;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The data of a fit. It shares its arrays.
 *
 * @param numbers the columns by their names in the equation
 * @param labels the columns that make groups, by name
 * @param headings what the file calls each of those
 * @param sigma each row's uncertainty, or null
 * @param fileName what messages call the file
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Sheet(
    Map<String, double[]> numbers,
    Map<String, LabelColumn> labels,
    Map<String, String> headings,
    double @Nullable [] sigma,
    DataTable table,
    String fileName) {
  /** A column this many spreads from zero costs a polynomial about two digits for each degree. */
  private static final double FAR = 20;

  int rows() {
    return table.rows();
  }

  double[] column(String name) {
    return Objects.requireNonNull(numbers.get(name));
  }

  double uncertainty(int row) {
    return sigma == null ? 1 : sigma[row];
  }

  String heading(String name) {
    String heading = headings.getOrDefault(name, "");
    return heading.isEmpty() ? name : heading;
  }

  /** "row 3 (data.csv, line 5)". */
  String place(int row) {
    return "row " + (row + 1) + " (" + fileName + ", line " + table.line(row) + ")";
  }

  Sheet withSigma(double[] other) {
    return new Sheet(numbers, labels, headings, other, table, fileName);
  }

  DoubleSummaryStatistics extent(String name) {
    return Arrays.stream(column(name)).summaryStatistics();
  }

  boolean isFarFromZero(String name) {
    DoubleSummaryStatistics extent = extent(name);
    double spread = extent.getMax() - extent.getMin();
    return spread > 0 && Math.abs(extent.getMin()) > FAR * spread;
  }
}
