package io.github.dualjit.cli.common;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
  @Test
  void readsNumbersAsFormulasDo() {
    Assignments read =
        Assignments.parse(
            "--at",
            List.of(
                "x[0..1]=-0, b = .5 ,c=1.5D0,d=0x1.8p1,", "f=−2,g=-Inf,h=nan,i=pi/4,j=max(1,2)"));
    assertEquals(List.of("x[0]", "x[1]", "b", "c", "d", "f", "g", "h", "i", "j"), read.names());
    assertArrayEquals(
        new double[] {
          -0.0, -0.0, 0.5, 1.5, 3, -2, Double.NEGATIVE_INFINITY, Double.NaN, Math.PI / 4, 2
        },
        read.values());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x=1,5              | decimal point
          x                  | expected NAME=VALUE
          x=                 | expected a number for 'x'
          x=1f               | but got '1f'
          x=y                | but got 'y'
          x=1;y=2            | comma between pairs
          x=1 y=2            | comma between pairs
          x=1,x=2            | 'x' is given twice
          x[0..3]=1,x[2]=2   | 'x[2]' is given twice
          2x=1               | not a name
          x[3..1]=0          | empty
          x[0..999999999]=0  | too many
          """)
  void refusesWhatItCannotRead(String list, String cause) {
    String message =
        assertThrows(IllegalArgumentException.class, () -> Assignments.parse("--at", List.of(list)))
            .getMessage();
    assertTrue(message.startsWith("--at: ") && message.contains(cause), message);
  }

  @ParameterizedTest
  @CsvSource({
    "24.199999999999996, 24.2",
    "1000000, 1000000",
    "0.00012, 0.00012",
    "-1.5e-7, -1.5e-7",
    "999999999999.9, 1e12",
    "4.9e-324, 4.94065645841e-324",
    "-Infinity, -Infinity"
  })
  void showsTwelveDigits(double value, String text) {
    assertEquals(text, Digits.of(value));
  }
}
