package io.github.dualjit.cli.data;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.cli.Run;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateColumnTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          2024-02-27 | 2024-03-01 | 2024-02-03
          2024/2/27 | 2024/3/1 | 2024/2/3
          27/02/2024 | 01/03/2024 | 03/02/2024
          2/27/24 | 3/1/24 | 2/3/24
          27.02.2024 | 1.3.2024 | 03.02.24
          27-Feb-24 | 1 MARCH 2024 | 03feb2024
          Feb 27, 2024 | Friday, March 1st, 2024 | 2024-Feb-03
          27 févr. 2024 | 1. März 2024 | 3 febrero 2024
          2024-02-27 00:00:00 | 2024-03-01T00:00 | 3 Feb 2024 12:00 AM
          """)
  void datesAreDaysSinceTheEarliest(String first, String second, String third) {
    for (String gap : List.of(";", "→", " ")) {
      Sheet sheet =
          new Sheet(
              String.join(gap, "when", "y¶" + first, "1¶" + second, "2¶" + third, "3"), "when y");
      assertArrayEquals(new double[][] {{24, 27, 0}, {1, 2, 3}}, sheet.columns());
      sheet.assertTold("days since 2024-02-03");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          2024-01-31 23:59:30 | 2024-02-01 00:01:00.25 | seconds since 2024-01-31T23:59:30
          2024-01-31T23:59:30Z | 2024-02-01T01:01:00.25+01:00 | 2024-01-31T23:59:30 UTC
          1/31/2024 11:59:30 PM | 2/1/2024 12:01:00.25 am | 2024-01-31T23:59:30
          31.01.2024 23:59:30 | 01.02.2024 00:01:00,25 | 2024-01-31T23:59:30
          20240131T235930 | 20240201T000100.25 | 2024-01-31T23:59:30
          Wed Jan 31 23:59:30 2024 | Thu Feb 1 00:01:00.25 2024 | 2024-01-31T23:59:30
          0:00:00 | 01:30.25 | seconds since 0:00:00
          """)
  void timesAreSeconds(String first, String second, String note) {
    for (String gap : List.of(";", " ")) {
      Sheet sheet = new Sheet(String.join(gap, "t", "y¶" + first, "1¶" + second, "2"), "t y");
      assertArrayEquals(new double[][] {{0, 90.25}, {1, 2}}, sheet.columns());
      sheet.assertTold(note);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          t,y¶01/02/2024,1¶03/04/2024,2 | t y | --date-order dmy or --date-order mdy
          t,y¶13/02/2024,1¶02/14/2024,2 | t y | line 3, column 1 ('t'): '02/14/2024' is not a day
          t,y¶2023-02-28,1¶2023-02-29,2 | t y | '2023-02-29' is not a day
          t,y¶2024-01-01,1¶2024-01-02,2¶45294,3 | t y | expected a date or a time
          t,y¶2024-01-01T10:00Z,1¶2024-01-01T11:00,2 | t y | only one has a time zone
          t,y¶2024-01-01 10:00,1¶11:00,2 | t y | only one has a date
          """)
  void anUnclearDateIsRefusedWithItsCause(String text, String columns, String fragment) {
    Sheet.assertRefused(text, columns, fragment);
  }

  @ParameterizedTest
  @CsvSource({"dmy, 31", "mdy, 1"})
  void anOptionSettlesTheOrder(String order, double days) {
    String model = "var a; param t[n]; a*t[1]";
    byte[] file = Sheet.bytes("t¶01/01/2024¶01/02/2024");
    Run run =
        Run.withInput(
            file, "eval", model, "--at", "a=1", "--data", "-", "--date-order", order, "--json");
    assertEquals(days, run.json().get("value").getAsDouble());
  }

  @Test
  void twoColumnsShareTheirOriginAndUnit() {
    Sheet sheet = new Sheet("from,to¶2024-01-02,2024-01-02 06:00¶2024-01-01,2024-01-03", "to from");
    assertArrayEquals(new double[][] {{108_000, 172_800}, {86_400, 0}}, sheet.columns());
  }

  @Test
  void aDateAndATimeUnderTwoHeadingsStayApart() {
    Sheet sheet =
        new Sheet("date time y note¶2024-01-01 10:00 1 all is well¶2024-01-01 11:00 2", "time y");
    assertArrayEquals(new double[][] {{36_000, 39_600}, {1, 2}}, sheet.columns());
  }

  @Test
  void whatMayNotBeMeantIsDoubted() {
    new Sheet("t¶20240130¶20240131¶20240201", "t").assertTold("if they are dates");
    new Sheet("t¶23:59:00¶00:01:00", "t").assertTold("if they pass midnight");
  }
}
