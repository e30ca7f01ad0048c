package io.github.dualjit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.text.Formula;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One row of a reference table of values, gradients and Hessians. */
record ReferenceRow(List<String> cells) {
  /** The lists of numbers that a row expects. */
  enum Column {
    VALUE(6),
    GRADIENT(7),
    HESSIAN(8);

    private final int index;

    Column(int index) {
      this.index = index;
    }
  }

  static List<ReferenceRow> of(String table) {
    try (InputStream in = ReferenceRow.class.getResourceAsStream("/reference/" + table + ".tsv")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .skip(1)
          .map(line -> new ReferenceRow(List.of(line.split("\t", -1))))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Equal for rows that one kernel serves. */
  List<Object> kernelKey() {
    return List.of(cells.get(1), names(2), names(3), modes(), precision());
  }

  Model model() {
    return Formula.parse(cells.get(1), names(2), names(3));
  }

  /** The same with declarations, which make it a routine. */
  Model declaredModel() {
    String parameters = names(3).isEmpty() ? "" : "param " + String.join(", ", names(3)) + "; ";
    return Formula.parse("var " + String.join(", ", names(2)) + "; " + parameters + cells.get(1));
  }

  boolean isAboutRange() {
    return cells.get(0).matches("(c|tail|zero)-.*") && modes().contains(NanMode.MASKED);
  }

  double[] variables() {
    return numbers(2);
  }

  double[] parameters() {
    return numbers(3);
  }

  List<NanMode> modes() {
    return switch (cells.get(4)) {
      case "masked" -> List.of(NanMode.MASKED);
      case "unmasked" -> List.of(NanMode.UNMASKED);
      default -> List.of(NanMode.values());
    };
  }

  Precision precision() {
    return isSingle()
        ? Precision.FLOAT32
        : cells.get(5).equals("wide") ? Precision.WIDE : Precision.FLOAT64;
  }

  private boolean isSingle() {
    return cells.get(5).equals("f32");
  }

  boolean isError() {
    return cells.get(Column.VALUE.index).equals("error");
  }

  private List<String> list(int cell) {
    return cells.get(cell).equals("-") ? List.of() : List.of(cells.get(cell).split(",", -1));
  }

  private List<String> names(int cell) {
    return list(cell).stream().map(pair -> pair.substring(0, pair.indexOf('='))).toList();
  }

  private double[] numbers(int cell) {
    return list(cell).stream()
        .mapToDouble(pair -> Double.parseDouble(pair.substring(pair.indexOf('=') + 1)))
        .toArray();
  }

  /** What is wrong with these numbers. Loops and batches have a {@code slack} of 2 on ulps. */
  List<String> faults(Column column, double[] actual, NanMode mode, int slack) {
    List<String> faults = new ArrayList<>();
    List<String> expected = list(column.index);
    for (int i = 0; i < actual.length; i++) {
      long bits = Double.doubleToRawLongBits(actual[i]);
      boolean wellFormed =
          Double.isNaN(actual[i])
              ? (bits & Long.MAX_VALUE) == Double.doubleToRawLongBits(Double.NaN)
              : bits != Long.MIN_VALUE || column == Column.VALUE || mode == NanMode.UNMASKED;
      String want = expected.isEmpty() ? "*" : expected.get(i);
      if (!wellFormed || !(want.equals("*") || agrees(column, want, actual[i], slack))) {
        faults.add(cells.get(0) + " " + column + " " + i + " is " + actual[i] + ", not " + want);
      }
    }
    return faults;
  }

  private boolean agrees(Column column, String text, double actual, int slack) {
    double want = Double.parseDouble(text);
    String[] rule = cells.get(9).split("[:/]", -1);
    if (!Double.isFinite(want) || (rule[0].equals("exact") && column == Column.VALUE)) {
      return Double.compare(want, actual) == 0;
    }
    double unit = slack * (isSingle() ? Math.ulp((float) want) : Math.ulp(want));
    double tolerance =
        switch (rule[0]) {
          case "ulp" -> Integer.parseInt(rule[column == Column.HESSIAN ? 2 : 1]) * unit;
          case "rel" -> Double.parseDouble(rule[1]) * largest(column);
          default -> 0;
        };
    return Math.abs(want - actual) <= tolerance;
  }

  private double largest(Column column) {
    return Arrays.stream(cells.get(column.index).split(",", -1))
        .filter(entry -> !entry.equals("*"))
        .mapToDouble(entry -> Math.abs(Double.parseDouble(entry)))
        .filter(Double::isFinite)
        .max()
        .orElse(0);
  }
}
