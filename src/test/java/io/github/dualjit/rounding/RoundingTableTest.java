package io.github.dualjit.rounding;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;

class RoundingTableTest {
  private static final List<RoundingRow> ROWS = RoundingRow.all();

  @Test
  void coversEveryFormatAndMode() {
    assertEquals(11_778, ROWS.size());
    assertEquals(19, ROWS.stream().map(row -> row.rounder().format()).distinct().count());
    assertEquals(9, ROWS.stream().map(row -> row.rounder().mode()).distinct().count());
  }

  @Test
  void scalarRounder() {
    for (RoundingRow row : ROWS) {
      check(row, () -> row.rounder().round(row.input(), row.randomBits(), row.bitCount()));
      if (!row.rounder().mode().isStochastic()) {
        check(row, () -> row.rounder().round(row.input()));
      }
    }
  }

  @Test
  void arrayRounder() {
    for (RoundingRow row : ROWS) {
      check(row, () -> roundInArray(row));
    }
  }

  private static double roundInArray(RoundingRow row) {
    double[] in = {row.input()};
    double[] out = new double[1];
    if (row.rounder().mode().isStochastic()) {
      row.rounder().round(in, out, new long[] {row.randomBits()}, row.bitCount());
      row.rounder().round(in, in, new long[] {row.randomBits()}, row.bitCount());
    } else {
      row.rounder().round(in, out);
      row.rounder().round(in, in);
    }
    assertArrayEquals(out, in, row::toString);
    return out[0];
  }

  @Test
  void codes() {
    for (RoundingRow row : ROWS) {
      if (row.code().equals("*")) {
        continue;
      }
      Rounder rounder = row.rounder();
      long code = Long.decode(row.code());
      double rounded = rounder.round(row.input(), row.randomBits(), row.bitCount());
      assertEquals(code, rounder.format().encode(rounded), row::toString);
      assertEquals(row.expected(), rounder.format().decode(code), row::toString);
      if (!rounder.mode().isStochastic()) {
        long[] codes = new long[1];
        Codes.encode(rounder, new double[] {row.input()}, codes);
        assertEquals(code, codes[0], row::toString);
      }
      if (rounder.mode() == RoundMode.TIES_TO_EVEN && !rounder.saturates()) {
        assertEquals(code, rounder.format().encode(row.input()), row::toString);
      }
    }
  }

  private static void check(RoundingRow row, DoubleSupplier rounding) {
    if (row.error()) {
      assertThrows(ArithmeticException.class, rounding::getAsDouble, row::toString);
    } else {
      assertEquals(row.expected(), rounding.getAsDouble(), row::toString);
    }
  }
}
