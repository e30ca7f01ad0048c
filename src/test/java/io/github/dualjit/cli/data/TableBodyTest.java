package io.github.dualjit.cli.data;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableBodyTest {
  private static final double[][] TABLE = {{2, 5, 9}, {1.5, 4.5, 7.5}};

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          x y remark¶2 1.5 ok¶5 4.5¶9 7.5 bulb went out | x y |
          x y z¶2 1.5¶5 4.5¶9 7.5 | x y | with too few cells
          x y remark¶2 1.5¶5 4.5¶9 7.5 | x y |
          x y remark¶2 1.5  bulb  out¶5 4.5 ok¶9 7.5 ok | x y |
          x y remark¶2 1.5 ok¶5 4.5 3 repeats¶9 7.5 ok | x y | (line 3) with too many cells
          x,y,note¶2,1.5,¶5,4.5,cold, wet¶9,7.5, | x y | (line 3) with too many cells
          x,y,note¶2,1.5,¶5,4.5,12¶9,7.5, | x y |
          x,y¶2,1.5¶5,4.5,¶9,7.5 | x y |
          """)
  void remarksMayBeAbsentOrLong(String text, String columns, @Nullable String note) {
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
          x,y,note¶2,1.5,¶5,4,5,¶9,7.5, | x y | line 3, column 3 ('note')
          x,y,note¶2,1.5¶5,4,5¶9,7.5 | x y | line 3, column 3 ('note')
          x,y,note¶2,1.5,ok¶5,4,5,ok¶9,7.5,ok | x y | line 3, column 4
          x y error¶2 1.5 0.1¶5 0.1¶9 7.5 0.1 | x y | line 3, column 3
          site x y note¶a 2 1.5 ok¶Plot 3 5 4.5 ok¶c 9 7.5 ok | x y | line 3
          """)
  void aValueThatMayHaveMovedIsRefused(String text, String columns, String fragment) {
    Sheet.assertRefused(text, columns, fragment);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Lamp¶>>Begin<<¶2→1.5¶5→4.5¶9→7.5¶>>End<< | 1 2 | ends at '>>End<<', so left out 1 row (line 6)
          x y¶2 1.5¶5 4.5¶9 7.5¶3 rows were written | x y | (line 5)
          id x y¶a 2 1.5¶b 5 4.5¶c 9 7.5¶END | x y | (line 5)
          x,y¶2,1.5¶5,4.5¶9,7.5¶¶Operator,Kim¶Points,3 | x y | 2 rows (lines 6, 7)
          x,y¶2,1.5¶5,4.5¶9,7.5¶2025-01-01 10:00 | x y | (line 5)
          x,y¶2,1.5¶5,4.5¶9,7.5¶Mean,4.5 | x y | (line 5)
          x,y¶2,1.5¶5,4.5¶9,7.5¶¶f,z¶1,2¶3,4 | x y | 3 rows (lines 6, 7, 8)
          →n→x→y¶→0→2→1.5¶→1→5→4.5¶→2→9→7.5¶END→AT→3→volts¶→n→f→z→w¶→0→1→2→3 | x y | 3 rows (lines 5, 6, 7)
          """)
  void aTableEndsAtALineOfAnotherKind(String text, String columns, @Nullable String note) {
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
          x,y¶2,1.5¶Second run¶5,4.5 | x y | line 3: expected numbers, but found 'Second run'
          x y¶2 1.5¶lamp off¶5 4.5 | x y | more rows follow from line 4
          x,y¶2,1.5¶five,4.5¶9,7.5 | x y | line 3, column 1 ('x')
          x,y¶2,1.5¶5,4.5¶9,overload | x y | line 4, column 2 ('y')
          x,y¶2,1.5¶5,4.5¶inf,7.5 | x y | line 4, column 1 ('x')
          x,y¶2,1.5¶Run 2¶y,x¶5,4.5 | x y | --skip 3
          2,1O¶5,4.5¶9,7.5 | 1 2 | line 1, column 2
          """)
  void aTableThatGoesOnOrHasAMistakeIsRefused(String text, String columns, String fragment) {
    Sheet.assertRefused(text, columns, fragment);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          s,x,y¶a,2,1.5¶b,5,4.5¶c,9,7.5¶Mean,5.33,4.5¶SD,3.51,3 | x y | (lines 5, 6) of statistics
          s,x,y¶a,2,1.5¶b,5,4.5¶c,9,7.5¶¶TOTAL:,16,13.5 | x y | labelled 'TOTAL:'
          s,x,y¶a,2,1.5¶b,5,4.5¶c,9,7.5¶Std. dev.,4,3 | x y | (line 5) of statistics
          s,x,y¶a,2,1.5¶b,5,4.5¶c,9,7.5¶SEM,2.03,1.73 | x y | (line 5) of statistics
          s,x,y¶a,2,1.5¶b,5,4.5¶c,9,7.5¶min,2,1.5¶max,9,7.5 | x y | (lines 5, 6) of statistics
          s,x,y¶a,2,1.5¶b,5,4.5¶Group mean,3.5,3¶c,9,7.5 | x y | (line 4) of statistics
          s,x,y¶1,2,1.5¶2,5,4.5¶3,9,7.5¶Keskiarvo,5.33,4.5 | x y | (line 5) of statistics
          x,y,s¶2,1.5,¶5,4.5,¶9,7.5,¶5.33,4.5,average | x y | (line 5) of statistics
          """)
  void summariesAreLeftOut(String text, String columns, @Nullable String note) {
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
          state,x,y¶SC,2,1.5¶SD,5,4.5¶TN,9,7.5 | x y |
          name,x,y¶Ann,2,1.5¶Bo,5,4.5¶Max,9,7.5 | x y | used 1 row (line 4)
          kind,x,y¶mean,2,1.5¶mean,5,4.5¶mean,9,7.5 | x y |
          grade,x,y¶average,2,1.5¶good,5,4.5¶average,9,7.5 | x y | used 1 row (line 2)
          s,x,y¶Std1,2,1.5¶Std2,5,4.5¶Std3,9,7.5 | x y |
          """)
  void aLabelThatOnlyLooksLikeAStatisticIsData(String text, String columns, @Nullable String note) {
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
          `# x y¶2 1.5¶5 4.5¶¶¶# warm¶9 7.5` | x y | joined 2 blocks
          x,y¶2,1.5¶5,4.5¶,¶9,7.5 | x y | (line 5)
          x,y¶¶2,1.5¶¶5,4.5¶¶9,7.5¶¶ | x y |
          x,y¶2,1.5¶5,4.5¶# refilled¶9,7.5 | x y |
          """)
  void blocksAreNotJoinedInSilence(String text, String columns, @Nullable String note) {
    Sheet sheet = new Sheet(text, columns);
    assertArrayEquals(TABLE, sheet.columns());
    sheet.assertTold(note);
  }

  @Test
  void whatFollowsTheOnlyMeanGoesWithIt() {
    Sheet sheet = new Sheet("s,x,y¶a,1,2¶b,2,5¶c,4,7¶d,9,18¶e,14,3¶Mean,6,7¶95% CI,4.8,5.6", "x y");
    assertArrayEquals(new double[] {1, 2, 4, 9, 14}, sheet.columns()[0]);
    sheet.assertTold("(lines 7, 8) of statistics");
  }

  @Test
  void everySubtotalOfALongFileIsLeftOut() {
    Sheet sheet = new Sheet("s,x,y¶" + "a,1,2¶b,2,5¶Subtotal,3,7¶".repeat(20_000), "x y");
    assertEquals(40_000, sheet.columns()[0].length);
  }

  @Test
  void aCommentPartsBlocksIfAColumnStartsOver() {
    new Sheet("x y¶1 2¶2 4¶# warm¶1 3¶2 7", "x y").assertTold("joined 2 blocks");
  }

  @Test
  void arithmeticAloneFindsAMeanAndADeviation() {
    String rows = "x,y¶1,2¶2,5¶4,7¶9,18¶4,8";
    Sheet both = new Sheet(rows + "¶3.56,6.98", "x y");
    assertArrayEquals(new double[] {1, 2, 4, 9}, both.columns()[0]);
    Sheet one = new Sheet(rows, "x y");
    assertEquals(5, one.columns()[0].length);
    one.assertTold("used 1 row (line 6) that may hold statistics");
  }

  @Test
  void aNumberSplitIntoAnEmptyCellIsDoubted() {
    new Sheet("x,y,z¶1,1.5,7¶2,2,5,¶3,3.5,7", "x y").assertTold("(line 3) with more cells");
  }
}
