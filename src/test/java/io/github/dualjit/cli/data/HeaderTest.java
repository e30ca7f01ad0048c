package io.github.dualjit.cli.data;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.cli.Run;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderTest {
  private static final double[][] TABLE = {{2, 5, 9}, {1.5, 4.5, 7.5}};

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "x" "y"¶"1" 2 1.5¶"2" 5 4.5¶"3" 9 7.5 | x y | row names
          "x" "y"¶"7" 2 1.5¶"3" 5 4.5¶"4" 9 7.5 | 2 3 | row names
          x y¶1 2 1.5¶2 5 4.5¶3 9 7.5 | x y | row names
          x→y¶Fiat 128→2→1.5¶Volvo→5→4.5¶Audi→9→7.5 | x y | row names
          `          x    y¶Fiat 128  2  1.5¶Volvo     5  4.5¶Audi      9  7.5` | x y | row names
          `    x    y¶4   2  1.5¶17  5  4.5¶20  9  7.5` | x y | row names
          x,y¶0,2,1.5¶1,5,4.5¶2,9,7.5 | x y | row names
          x,y¶2025-01-01,2,1.5¶2025-01-02,5,4.5¶2025-01-03,9,7.5 | x y | row names
          x,y,note¶0,2,1.5,¶1,5,4.5,¶2,9,7.5, | x y | row names
          x,y,z¶0,2,1.5,¶1,5,4.5,ok¶2,9,7.5, | x y | row names
          x;y;z¶a;2;1,5;¶b;5;4,5;¶c;9;7,5; | x y | row names
          x,y¶2,1.5,¶5,4.5,¶9,7.5, | x y |
          x,y,z¶2,1.5,7,¶5,4.5,7,¶9,7.5,7, | x y |
          n,x,y,z¶0,2,1.5,7,¶1,5,4.5,7,¶2,9,7.5,7, | x y |
          w,x,y,z¶1,2,1.5,7,¶2,5,4.5,7,¶3,9,7.5,7, | x y | end in a separator
          city  x  y¶New York  2  1.5¶San Jose  5  4.5¶Le Mans  9  7.5 | x y |
          """)
  void aShortHeaderGoesAboveTheColumnsThatItMeans(
      String text, String columns, @Nullable String note) {
    Sheet sheet = new Sheet(text, columns);
    assertArrayEquals(TABLE, sheet.columns());
    sheet.assertTold(note);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x,y,z¶0,2,1.5,¶1,5,4.5,¶2,9,7.5, | x y | line 1: the header is one cell short
          x,y,z¶4,2,1.5,a¶8,5,4.5,b¶9,9,7.5,c | x y | the header is one cell short
          date,y¶2025-01-01,2,0.1¶2025-01-02,5,0.1 | date y | the header is one cell short
          x,y¶1,2,5¶2,5,25¶3,9,75 | x y | line 2, column 3: expected 2 cells
          t y¶1 2.5 0.1¶2 5.5 0.1¶3 9.5 0.2 | t y | give every column a heading
          """)
  void aShortHeaderThatCouldMeanEitherIsRefused(String text, String columns, String fragment) {
    Sheet.assertRefused(text, columns, fragment);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ,0,1¶0,2,1.5¶1,5,4.5¶2,9,7.5 | 2 3 | line 1: took this for the header
          ,0,1,2¶0,2,1.5,0¶1,5,4.5,0¶2,9,7.5,0 | 2 3 | took this for the header
          nm,400,500¶0,2,1.5¶1,5,4.5¶2,9,7.5 | 2 3 | took this for the header
          2 1.5 warmup¶5 4.5¶9 7.5 | 1 2 | 1 row (line 1) with too many cells
          2 1.5¶5 4.5 ok¶9 7.5 ok | 1 2 |
          2025-01-01¶2 1.5¶5 4.5¶9 7.5 | 1 2 | line 2: took this for the first row
          2025-01-01,run¶2,1.5¶5,4.5¶9,7.5 | 1 2 |
          Points 3¶Gain 10¶t u¶2 1.5¶5 4.5¶9 7.5 | 1 2 |
          Started,2025-01-01¶¶t,u¶,¶2,1.5¶5,4.5¶9,7.5 | 1 2 |
          p,q¶1,2¶¶x,y¶2,1.5¶5,4.5¶9,7.5 | x y | 1 row (line 2) of numbers above the header
          """)
  void columnsByNumberGetEveryRowAndNoOther(String text, String columns, @Nullable String note) {
    Sheet sheet = new Sheet(text, columns);
    assertArrayEquals(TABLE, sheet.columns());
    sheet.assertTold(note);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x,y¶s,2025-01-01¶2,1.5¶5,4.5¶9,7.5 | x y | units or text
          time/s→U/mV¶2→1.5¶5→4.5¶9→7.5 | time U |
          time_s,Flow in mL/min¶2,1.5¶5,4.5¶9,7.5 | time flow |
          "t, s",signal/widgets¶2,1.5¶5,4.5¶9,7.5 | t signal |
          flow/area,t,flow (L)¶0,2,1.5¶0,5,4.5¶0,9,7.5 | t flow |
          Time,Voltage¶s,V¶2,1.5¶5,4.5¶9,7.5 | s V |
          Time,Voltage¶s,V¶2,1.5¶5,4.5¶9,7.5 | Time Voltage | units
          """)
  void aUnitIsNoPartOfAName(String text, String columns, @Nullable String note) {
    Sheet sheet = new Sheet(text, columns);
    assertArrayEquals(TABLE, sheet.columns());
    sheet.assertTold(note);
  }

  @ParameterizedTest
  @ValueSource(strings = {"m/z", "m_s", "m/m0"})
  void aLetterDoesNotMatchANameThatOnlyStartsWithIt(String heading) {
    Sheet.assertRefused("x," + heading + "¶1,2¶3,4", "x m", "there is no column 'm'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "A"})
  void aUnitBelowTheHeaderTakesNoParameter(String slope) {
    byte[] file = Sheet.bytes("Time,Voltage,Current¶s,V,A¶0,1,0.3¶1,3,0.1¶2,5,0.7¶3,7,0.2");
    Run run =
        Run.withInput(file, "fit", "-", "y = " + slope + "*x + b", "--column", "x=1,y=2", "--json");
    assertEquals(2, run.json().getAsJsonObject("parameters").get(slope).getAsDouble(), 1e-9);
  }
}
