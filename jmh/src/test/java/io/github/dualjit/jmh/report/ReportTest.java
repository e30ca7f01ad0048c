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
    String rest = "<!-- end targets -->\nProse.\n<!-- begin fit -->\nkept\n<!-- end fit -->\n";
    Files.writeString(folder.resolve(Report.PAGE), "<!-- begin targets -->\nstale\n" + rest);

    String summary = Report.write(new Results(folder), folder, folder);

    String page = Files.readString(folder.resolve(Report.PAGE));
    String row = "| 22.0 | 20.0 | 27.5 | 0.800 | ≤ 0.55 **missed** | 1.10 | ≤ 1.15 met |";
    assertTrue(page.contains(row) && page.endsWith(rest), page);
    assertFalse(page.contains("stale"));
    assertTrue(summary.contains("geometric mean of 1 | 0.500 | ≤ 0.7 met |"), summary);
    assertTrue(summary.contains("≥ 30 not measured"), summary);
    assertTrue(Files.readString(folder.resolve("charts/hand.svg")).contains(">gauss-batch<"));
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
