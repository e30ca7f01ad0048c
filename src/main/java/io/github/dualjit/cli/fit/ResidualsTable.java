package io.github.dualjit.cli.fit;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.github.dualjit.cli.data.LabelColumn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes each row of a fit with its fitted value and its residual, as CSV. */
final class ResidualsTable {
  /** A spreadsheet would run a cell that starts so as a formula. */
  private static final Pattern ACTIVE =
      Pattern.compile("[\\s\\p{Z}\\p{Cf}]*[-=+@\\uFF1D\\uFF0B\\uFF0D\\uFF20]|[\\t\\r\\n]");

  private ResidualsTable() {}

  static void write(Fit fit, Writer out) throws IOException {
    Problem problem = fit.problem;
    Sheet sheet = problem.sheet();
    double[] observed = problem.values(problem.equation().left(), fit.point);
    double[] fitted = problem.values(problem.equation().right(), fit.point);
    List<String> numbers =
        sheet.numbers().keySet().stream()
            .filter(name -> !sheet.labels().containsKey(name))
            .toList();
    List<String> cells = new ArrayList<>(List.of("line"));
    Stream.concat(sheet.labels().keySet().stream(), numbers.stream())
        .forEach(name -> cells.add(asText(sheet.heading(name))));
    cells.addAll(
        problem.isWeighted()
            ? List.of("fitted", "residual", "weighted residual")
            : List.of("fitted", "residual"));
    try (CsvWriter csv = CsvWriter.builder().build(out)) {
      csv.writeRecord(cells);
      for (int row = 0; row < sheet.rows(); row++) {
        cells.clear();
        cells.add(Integer.toString(sheet.table().line(row)));
        for (LabelColumn labels : sheet.labels().values()) {
          cells.add(asText(labels.names().get(labels.ofRow()[row])));
        }
        for (String name : numbers) {
          cells.add(Double.toString(sheet.column(name)[row]));
        }
        cells.add(Double.toString(fitted[row]));
        cells.add(Double.toString(observed[row] - fitted[row]));
        if (problem.isWeighted()) {
          cells.add(Double.toString((observed[row] - fitted[row]) / sheet.uncertainty(row)));
        }
        csv.writeRecord(cells);
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static String asText(String words) {
    // Where the list separator is a semicolon or a tab, a cell starts after one.
    return (ACTIVE.matcher(words).lookingAt() ? "'" + words : words)
        .replaceAll("([;\\t\\r\\n])(?=\\s*[-=+@])", "$1'");
  }
}
