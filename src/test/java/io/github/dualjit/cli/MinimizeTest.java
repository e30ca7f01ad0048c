package io.github.dualjit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MinimizeTest {
  @Test
  void reachesThePublishedMinima() throws IOException {
    List<String> rows;
    try (InputStream table = MinimizeTest.class.getResourceAsStream("/reference/minima.tsv")) {
      rows = new String(table.readAllBytes(), UTF_8).lines().skip(1).toList();
    }
    assertEquals(39, rows.size());
    List<String> missed = new ArrayList<>();
    for (String row : rows) {
      String[] cells = row.split("\t", -1);
      Run run = Run.of("minimize", cells[1], "--start", cells[2], "--json");
      double value = run.json().get("value").getAsDouble();
      boolean published =
          Arrays.stream(cells[3].split(",", -1))
              .mapToDouble(Double::parseDouble)
              .anyMatch(minimum -> Math.abs(value - minimum) <= 1e-5 * minimum + 1e-10);
      if (run.status() != 0 || !published) {
        missed.add(cells[0] + " " + run);
      }
    }
    assertEquals(List.of(), missed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x - log(x)                               | x=100             | x      | 1
          x*log(x)                                 | x=1e-30           | x      | 0.36787944117144233
          cosh(x - 2)                              | x=300             | x      | 2
          log(cosh(x - 3))                         | x=100             | x      | 3
          x^2 + y^4 - 2*y^2                        | x=0,y=0           | y      | 1
          x^4 + y^4 - x*y                          | x=0,y=0           | x      | 0.5
          cos(x)                                   | x=0               | x      | 3.141592653589793
          x^3 + x^4                                | x=1               | x      | 0.75
          1 + (x - 1)^4                            | x=1e12            | x      | 1
          (1e20*x - 1)^4                           | x=1               | x      | 1e-20
          (x - 1e20)^2                             | x=1               | x      | 1e20
          (x - 1)^2                                | x=1e-300          | x      | 1
          1e20 + (x - 1e6)^2                       | x=1               | x      | 1e6
          1e-30*((1 - x)^2 + 100*(y - x^2)^2)      | x=-1.2,y=1        | y      | 1
          (1 - 1e8*x)^2 + (1e-8*y - 1e16*x^2)^2    | x=-1.2e-8,y=1e8   | x      | 1e-8
          (x + y - 1)^2                            | x=0,y=0           | x      | 0.5
          -exp(-(x - 10)^2)                        | x=0               | x      | 10
          abs(x)^1.5 + (y - 2)^2                   | x=0,y=0           | y      | 2
          sum(i = 0..199, x[i]^4 - 2*x[i]^2)       | x[0..199]=0       | x[150] | 1
          sum(i = 0..148, (x[i+1] - x[i]^2)^2 + (1 - x[i])^2) | x[0..149]=3 | x[149] | 1
          """)
  void copesWithDomainsSaddlesAndScales(
      String formula, String start, String name, double magnitude) {
    Run run = Run.of("minimize", formula, "--start", start, "--json");
    assertEquals(new Run(0, run.out(), ""), run);
    double found = run.json().getAsJsonObject("point").get(name).getAsDouble();
    assertEquals(magnitude, Math.abs(found), 1e-8 * magnitude);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x                            | x=1
          -x^2                         | x=0
          x^3                          | x=1
          x*y*z                        | x=0,y=0,z=0
          x^2 - y^2                    | x=1,y=0
          log(x)                       | x=1
          -log(x)                      | x=1
          tan(x)                       | x=1
          log(abs(x^2 - 2))            | x=1
          abs(x - y) + 1e-7*x          | x=1,y=2
          x - floor(x)                 | x=0.5
          exp(x)                       | x=0
          1 + exp(x) + (y - 0.1)^2     | x=0,y=3
          1 + 1/x                      | x=1
          (x - y)^2 - x                | x=0,y=0
          (x*y - 1)^2 + x^2            | x=1,y=1
          sum(i = 0..199, x[i])        | x[0..199]=0
          """)
  void saysSoWhenThereIsNoMinimum(String formula, String start) {
    Run run = Run.of("minimize", formula, "--start", start, "--json");
    assertEquals(1, run.status(), run.toString());
    assertFalse(run.json().get("converged").getAsBoolean());
    assertTrue(run.err().contains("did not converge"), run.err());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      abs(x)                                              | x=1.3        |                    | 0
      abs(x - 1) + 2*abs(y + 2) + 3                       | x=5,y=5      |                    | 3
      8*abs(y - x^2) + (1 - x)^2                          | x=-1.2,y=1   |                    | 0
      max(x^2 + y^4, (2 - x)^2 + (2 - y)^2, 2*exp(y - x)) | x=2,y=2      |                    | 1.95222449387066
      sqrt(x^2 + y^2) + x/2                               | x=1.3,y=2    |                    | 0
      1e6 + abs(x - 3) + (y - 1)^2                        | x=1,y=7      |                    | 1e6
      sum(i = 0..39, (x[i] - mod(i, 2))^2 + abs(x[i]))    | x=1.3        |                    | 15
      abs(x - y) + x                                      | x=1,y=2      | x=0..3             | 0
      sqrt(x)                                             | x=1          | x=0..              | 0
      x*log(x) + y                                        | x=0,y=3      | x=0..1,y=-1e3..inf | -1000.3678794411714
      x*y + x^4 + y^4                                     | x=0,y=0      | x=0..1,y=0..1      | 0
      -x^2                                                | x=0          | x=0..1             | -1
      var w[3]; sum(i = 0..2, (w[i] - 5)^2)               | w=0          | w=0..1,w[2]=0..3   | 36
      """)
  void aMinimumOnAKinkOrABoundIsASuccess(
      String formula, String start, String bounds, double least) {
    Run run =
        Run.of(
            "minimize",
            formula,
            "--start",
            start,
            "--bounds=" + (bounds == null ? "" : bounds),
            "--json");
    assertEquals(new Run(0, run.out(), ""), run);
    assertEquals(
        least, run.json().get("value").getAsDouble(), 1e-13 * Math.max(1, Math.abs(least)));
  }

  @Test
  void aStartOutsideTheBoundsIsMovedWithAWarning() {
    Run run = Run.of("minimize", "x^2", "--start", "x=0", "--bounds", "x=1..2");
    assertTrue(
        run.out().contains("on a bound") && run.err().contains("start of x is outside"),
        run.toString());
  }

  @Test
  void stopsAtTheLimitWithTheBestPointSoFar() {
    Run run =
        Run.of(
            "minimize",
            EvalTest.ROSENBROCK,
            "--start",
            "x=-1.2,y=1",
            "--max-iterations",
            "3",
            "--json");
    JsonObject json = run.json();
    assertEquals(1, run.status());
    assertEquals(3, json.get("iterations").getAsInt());
    assertTrue(json.get("value").getAsDouble() < 24);
    assertTrue(run.err().contains("--max-iterations"));
  }

  @Test
  void printsATableAndWarnsOfAPlateau() {
    Run run = Run.of("minimize", "(x - k)^2 + 5", "--start", "x=0,y=1", "--param", "k=3");
    assertEquals(0, run.status());
    assertTrue(run.out().matches("(?s)Converged in .*value  5\n.*\nx +3 .*"), run.out());
    assertTrue(run.err().contains("does not change with y"), run.err());
  }

  @Test
  void badInputIsRefused() {
    Run.of("minimize", "1 + log(x)", "--start", "x=-1").assertRefused("cannot start", "log(x)");
    Run.of("minimize", "x^2", "--start", "x=inf").assertRefused("finite number for 'x'");
    Run.of("minimize", "x^2").assertRefused("--start x=1");
    Run.of("minimize", "4").assertRefused("at least one variable");
    Run.of("minimize", "x; x^2", "--start", "x=1").assertRefused("1 output");
    Run.of("minimize", "x^2", "--start", "x=1", "--max-iterations", "0")
        .assertRefused("at least 1");
  }
}
