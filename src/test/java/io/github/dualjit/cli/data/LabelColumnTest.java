package io.github.dualjit.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class LabelColumnTest {
  private final List<String> notes = new ArrayList<>();

  private static DataFile open(String text) {
    return new DataFile(
        "d.csv", text.getBytes(UTF_8), new DataOptions(null, null, 0, null), List.of("site", "x"));
  }

  @Test
  void aSummaryThatAddsUpMakesNoGroup() {
    DataTable table =
        open("site,x\nSD,1\nSD,2\nN,6\nN,7\nb,9\nMean,5\n")
            .read(List.of(1), List.of(0), notes::add);
    assertEquals(List.of("SD", "N", "b"), table.labels(0).names());
    assertArrayEquals(new int[] {0, 0, 1, 1, 2}, table.labels(0).ofRow());
  }

  @Test
  void labelsAreNumberedAsTheyAppear() {
    DataFile file = open("site,x\nNa,1\n None ,2\nNA,3\n,4\nlost,\nNa,5\nTotal,6\n");
    DataTable table = file.read(List.of(1), List.of(0), notes::add);
    assertEquals(List.of("Na", "None", "Total"), table.labels(0).names());
    assertArrayEquals(new int[] {0, 1, 0, 2}, table.labels(0).ofRow());
    assertArrayEquals(new double[] {1, 2, 5, 6}, table.columns()[0]);
    assertEquals(3, table.incompleteRows());
  }

  @Test
  void aColumnMayGiveBothNumbersAndLabels() {
    DataTable table = open("site,x\n7,1\n2.50,2\n7,3\n").read(List.of(0), List.of(0), notes::add);
    assertEquals(List.of("7", "2.50"), table.labels(0).names());
    assertArrayEquals(new double[] {7, 2.5, 7}, table.columns()[0]);
  }

  @Test
  void aMatchInTheSameCasePassesOverOtherCasesInSilence() {
    DataFile file = open("A,x (mm)\n1,2\n");
    ColumnMatcher matcher = new ColumnMatcher(file, List.of("a", "x"), List.of(), notes::add);
    assertEquals(OptionalInt.empty(), matcher.matchInSameCase("a"));
    assertEquals(List.of(), notes);
    assertEquals(OptionalInt.of(1), matcher.matchInSameCase("x"));
    assertEquals(OptionalInt.of(0), matcher.match("a"));
  }
}
