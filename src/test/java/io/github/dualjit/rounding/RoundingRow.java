package io.github.dualjit.rounding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** One row of the reference table of roundings. Where it is an error, the result is NaN. */
public record RoundingRow(
    Rounder rounder,
    long randomBits,
    int bitCount,
    double input,
    double expected,
    boolean error,
    String code) {

  /** Every row, in the table's order. */
  public static List<RoundingRow> all() {
    try (InputStream table = RoundingRow.class.getResourceAsStream("/reference/rounding.tsv")) {
      String text = new String(Objects.requireNonNull(table).readAllBytes(), UTF_8);
      return text.lines().skip(1).map(RoundingRow::parse).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static RoundingRow parse(String line) {
    String[] cells = line.split("\t", -1);
    boolean error = cells[6].equals("error");
    return new RoundingRow(
        FloatFormat.named(cells[0])
            .rounder(RoundMode.valueOf(cells[1]), Boolean.parseBoolean(cells[2])),
        Long.parseLong(cells[3]),
        Integer.parseInt(cells[4]),
        Double.parseDouble(cells[5]),
        error ? Double.NaN : Double.parseDouble(cells[6]),
        error,
        cells[7]);
  }
}
