package io.github.dualjit.released;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.kernel.Backend;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Models that the first release compiled still give its results. */
class ReleasedResultsTest {
  private static final List<String> RECORDED = ReleasedModel.rowsOf("results.tsv");
  private static final int FIRST_POINT = 3;

  @ParameterizedTest
  @MethodSource("io.github.dualjit.released.ReleasedModel#all")
  void bothBackEndsGiveTheRecordedResults(ReleasedModel model) {
    List<String> expected =
        RECORDED.stream().filter(row -> row.startsWith(model.name() + "\t")).toList();
    List<String> actual = Recorder.rows(model, Backend.BYTECODE);
    assertEquals(expected.size(), actual.size());
    for (int i = 0; i < actual.size(); i++) {
      if (model.isExactIn(expected.get(i).split("\t", -1)[1])) {
        assertEquals(expected.get(i), actual.get(i));
      } else {
        assertClose(expected.get(i).split("\t", -1), actual.get(i).split("\t", -1));
      }
    }
    assertEquals(actual, Recorder.rows(model, Backend.INTERPRETER));
  }

  private static void assertClose(String[] expected, String[] actual) {
    List<String> what = List.of(expected).subList(0, FIRST_POINT);
    assertEquals(what, List.of(actual).subList(0, FIRST_POINT));
    double tolerance = expected[1].startsWith("float") ? 2e-5 : 1e-13;
    for (int point = FIRST_POINT; point < expected.length; point++) {
      String[] recorded = expected[point].split(" ", -1);
      String[] found = actual[point].split(" ", -1);
      String where = what + " at point " + (point - FIRST_POINT);
      assertEquals(recorded[0], found[0], "which numbers are finite in " + where);
      double size = Double.parseDouble(recorded[1]);
      for (int k = 1; k < recorded.length; k++) {
        assertEquals(
            Double.parseDouble(recorded[k]), Double.parseDouble(found[k]), tolerance * size, where);
      }
    }
  }
}
