package io.github.dualjit.jmh.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.jmh.result.Configuration;
import io.github.dualjit.jmh.result.Metric;
import io.github.dualjit.jmh.result.Results;
import io.github.dualjit.jmh.result.Section;
import io.github.dualjit.jmh.workload.Contestant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @TempDir Path folder;

  @Test
  void savedResultsFillTheirBlocksAndNothingElse() throws IOException {
    Results results = new Results(folder);
    add(results, Contestant.MASKED, 2_200_000);
    add(results, Contestant.UNMASKED, 2_000_000);
    add(results, Contestant.HAND, 2_750_000);
    results.save();
    Files.writeString(results.casadiFile(), "gauss-batch\tcasadi-c-O3\t44\t1\n");
    String rest =
        "<!-- end formulas -->\nProse.\n<!-- begin models -->\nkept\n<!-- end models -->\n";
    Files.writeString(folder.resolve(Report.PAGE), "<!-- begin formulas -->\nstale\n" + rest);

    String summary = Report.write(new Results(folder), folder, folder);

    String page = Files.readString(folder.resolve(Report.PAGE));
    assertTrue(page.contains("Java's, geometric mean of 1 | 0.800 |") && page.endsWith(rest), page);
    assertFalse(page.contains("stale"));
    String row = "| 22.0 | 20.0 | 27.5 | 0.800 | ≤ 0.45 **missed** | 1.10 | ≤ 1.1 met |";
    assertTrue(Files.readString(folder.resolve(Report.DETAILS)).contains(row));
    assertTrue(summary.contains("geometric mean of 1 | 0.500 | ≤ 0.65 met |"), summary);
    assertTrue(summary.contains("≥ 30 not measured"), summary);
    assertTrue(Files.readString(folder.resolve("charts/hand.svg")).contains(">gauss-batch<"));
  }

  @Test
  void aContestantThatMissesAModelHasNoMean() throws IOException {
    Results results = new Results(folder);
    for (String id : List.of("heat", "garch")) {
      results.add(new Configuration(Section.MODELS, id, Contestant.HAND), Metric.TIME, 1000);
      results.add(
          new Configuration(Section.MODELS, id, Contestant.MASKED),
          Metric.TIME,
          id.equals("heat") ? 2000 : 500);
    }
    results.add(new Configuration(Section.MODELS, "heat", Contestant.JAX), Metric.TIME, 3000);
    String table = new Models(results).table(Figures::number).toString();
    assertTrue(table.contains("| `heat` | 1.00 µs | 2.00 | – | – | 3.00 | – |"), table);
    assertTrue(table.contains("| geometric mean |  | 1.00 | – | – | – | – |"), table);
  }

  @Test
  void anUnclosedBlockIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> Page.fill("<!-- begin a -->", "a", "x"));
  }

  @Test
  void numbersHaveThreeDigits() {
    assertEquals("1.00", Figures.number(1));
    assertEquals("0.0123", Figures.number(0.012345));
    assertEquals("123,000", Figures.number(123_456));
    assertEquals("1.00 ms", Figures.duration(999_900));
  }

  private static void add(Results results, Contestant contestant, double nanos) {
    results.add(new Configuration(Section.PROGRAMS, "gauss-batch", contestant), Metric.TIME, nanos);
  }
}
