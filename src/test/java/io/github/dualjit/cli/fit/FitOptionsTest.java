package io.github.dualjit.cli.fit;

import static io.github.dualjit.cli.fit.FitCommandTest.LINE;
import static io.github.dualjit.cli.fit.FitCommandTest.fit;
import static io.github.dualjit.cli.fit.FitCommandTest.number;
import static io.github.dualjit.cli.fit.FitCommandTest.table;
import static org.junit.jupiter.api.Assertions.*;

import io.github.dualjit.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected numbers are those of SciPy's {@code least_squares}. */
class FitOptionsTest {
  private static final String DECAY = "y = a*exp(-k*x) + c";
  private static final String OUTLIERS =
      table(
          "x,y",
          24,
          i ->
              i / 2.0
                  + ","
                  + (5 * Math.exp(-i / 4.0) + 1 + 0.05 * Math.sin(i * i) + (i % 9 == 4 ? 2 : 0)));
  private static final String SATURATION = "rate = top[site]*dose/(K + dose)";

  @TempDir Path folder;

  private static String sites(String... labels) {
    return table(
        "site,dose,rate",
        18,
        i -> {
          double dose = Math.scalb(1.0, i / 3 - 2);
          return labels[i % 3]
              + ","
              + dose
              + ","
              + (new int[] {4, 7, 9}[i % 3] * dose / (1.5 + dose) + 0.1 * Math.sin(i * i));
        });
  }

  private static void assertClose(double expected, double actual) {
    assertEquals(expected, actual, 1e-7 * Math.abs(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      --bounds=k=0..0.3              | 4.56104468 | 0.3         | 0.858014873 | 11.93909
      --bounds=c=1.5..inf,a=..4.5    | 4.5        | 0.546725842 | 1.5         | 11.0098742
      --loss=huber --loss-scale=0.1  | 5.00281753 | 0.504241041 | 1.01713708  | 1.18887805
      --loss=cauchy --loss-scale=0.1 | 5.01576319 | 0.506274316 | 1.0031771   | 0.204607505
      --loss=soft_l1 --loss-scale=.1 | 4.99988231 | 0.5041118   | 1.01983215  | 1.15860525
      --loss=huber --bounds=k=0..0.3 | 4.70945924 | 0.3         | 0.712639792 | 10.0330512
      """)
  void boundedAndRobustFitsAgreeWithSciPy(
      String options, double a, double k, double c, double least) {
    for (String start : List.of(" --start=a=4,k=0.2,c=2", "")) {
      Run run =
          fit(
              OUTLIERS,
              Stream.concat(Stream.of(DECAY, "--json"), Stream.of((options + start).split(" ")))
                  .toArray(String[]::new));
      assertEquals(0, run.status(), run.toString());
      assertClose(a, number(run, "parameters", "a"));
      assertClose(k, number(run, "parameters", "k"));
      assertClose(c, number(run, "parameters", "c"));
      assertClose(least, run.json().get(options.contains("loss") ? "loss" : "rss").getAsDouble());
      assertEquals(options.contains("bounds"), !run.json().getAsJsonArray("atBounds").isEmpty());
    }
  }

  @Test
  void aHeldParameterIsNoResult() {
    Run run = fit(OUTLIERS, DECAY, "--param=c=0.8", "--start=a=4,k=0.2", "--json");
    assertClose(4.9527371385, number(run, "parameters", "a"));
    assertClose(0.3439940621, number(run, "parameters", "k"));
    assertFalse(run.json().getAsJsonObject("parameters").has("c"));
    assertEquals(0.8, number(run, "fixed", "c"));
    assertEquals(22, run.json().get("degreesOfFreedom").getAsInt());
    assertEquals(0, fit(LINE, "y = a*(x - 3)^n + b", "--param=n=3").status());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--start=top=1,K=1",
        "--start=K=1,top=1,top[far east]=9",
        "--bounds=top=0..20,top[07]=5.."
      })
  void eachGroupHasItsParameter(String option) {
    Run run = fit(sites("north", "07", "far east"), SATURATION, option, "--json");
    assertClose(3.8853518912, number(run, "parameters", "top[north]"));
    assertClose(6.8675637602, number(run, "parameters", "top[07]"));
    assertClose(9.0448785662, number(run, "parameters", "top[far east]"));
    assertClose(0.0291320725, number(run, "standardErrors", "K"));
    assertClose(
        0.4995948265,
        run.json()
            .getAsJsonObject("correlations")
            .getAsJsonObject("K")
            .get("top[north]")
            .getAsDouble());
    assertClose(
        1.4183208013,
        run.json().getAsJsonObject("confidenceIntervals").getAsJsonArray("K").get(0).getAsDouble());
  }

  @Test
  void groupsMayCrossBeManyAndHaveAHeldLevel() {
    String data =
        table(
            "g,h,x,y",
            2400,
            i ->
                "g"
                    + i % 200
                    + ","
                    + i / 200 % 2
                    + ","
                    + i / 400
                    + ","
                    + (i % 200
                        + 10 * (i / 200 % 2)
                        + 0.5 * Math.floorDiv(i, 400)
                        + Math.sin(i) / 1e6));
    Run crossed = fit(data, "y = level[g, h] + b*x", "--json");
    assertEquals(17, number(crossed, "parameters", "level[g7, 1]"), 1e-5);
    Run added =
        fit(
            data,
            "y = row[g] + column[h] + sum(i = 1..1, b[i]*x^i)",
            "--param=column[0]=0",
            "--json");
    assertEquals(10, number(added, "parameters", "column[1]"), 1e-5);
    assertEquals(0.5, number(added, "parameters", "b[1]"), 1e-5);
    assertEquals("[]", added.json().get("undetermined").toString());
  }

  @Test
  void labelsThatLookAlikeAreOneGroupOrGetAWarning() {
    Run run = fit(sites("caf\u00e9", "cafe\u0301", "Caf\u00e9"), SATURATION, "--json");
    assertEquals(3, run.json().getAsJsonObject("parameters").size());
    assertTrue(run.err().contains("differ only in letter case"), run.err());
  }

  @ParameterizedTest
  @CsvSource({
    "north, north., true",
    "no, \uff4e\uff4f, true",
    "site 1, site1, true",
    "north, nor\u200bth, true",
    "A+, A-, false",
    "1.5, 15, false"
  })
  void labelsThatDifferByASlipGetAWarning(String one, String other, boolean warns) {
    Run run = fit(sites(one, other, "south"), SATURATION, "--json");
    assertEquals(4, run.json().getAsJsonObject("parameters").size());
    assertEquals(warns, run.err().contains("are separate groups"), run.err());
  }

  @Test
  void aClosingRowWithASlopeIsDoubted() {
    Run run = fit("id,x,y\ns1,1,2\ns2,2,4\ns3,3,7\nSlope,2.5,0.1\nR2,0.9,0.9\n", "y = a*x + b");
    assertTrue(run.err().contains("'Slope'"), run.err());
  }

  @Test
  void aLabelWithACommaCanBeNamed() {
    assertEquals(
        3,
        number(
            fit(sites("\"a,b\"", "s", "e"), SATURATION, "--param=top[a,b]=3", "--json"),
            "fixed",
            "top[a,b]"));
  }

  @Test
  void eachGroupIsSearchedForItsOwnPeak() {
    String data =
        table(
            "g,x,y",
            180,
            i ->
                i % 3
                    + ","
                    + (400 + i / 3 * 5)
                    + ","
                    + (Math.exp(-Math.pow((i / 3 * 5 - 50 - 100 * (i % 3)) / 12.0, 2))
                        + Math.sin(i * i) / 1000));
    Run run = fit(data, "y = a*exp(-((x - m[g])/w)^2)", "--json");
    for (int g = 0; g < 3; g++) {
      assertEquals(450 + 100 * g, number(run, "parameters", "m[" + g + "]"), 0.1);
    }
  }

  @Test
  void labelsStayTextInBothFiles() throws IOException {
    Path csv = folder.resolve("r.csv");
    Path svg = folder.resolve("p.svg");
    Run run =
        fit(
            sites("=1+1", "<b>&", "\"@x,y;-2\""),
            SATURATION,
            "--residuals=" + csv,
            "--plot=" + svg,
            "--log-x",
            "--log-y");
    assertEquals(0, run.status(), run.toString());
    List<String> lines = Files.readAllLines(csv);
    assertEquals("line,site,dose,rate,fitted,residual", lines.get(0));
    assertEquals(19, lines.size());
    String[] first = lines.get(1).split(",", -1);
    assertEquals(List.of("2", "'=1+1", "0.25"), List.of(first).subList(0, 3));
    assertEquals(
        4 * 0.25 / 1.75 - 3.8853518912 * 0.25 / 1.7308028825, Double.parseDouble(first[5]), 1e-8);
    assertTrue(lines.get(3).startsWith("4,\"'@x,y;'-2\","), lines.get(3));
    String picture = Files.readString(svg);
    assertTrue(picture.contains(">&lt;b&gt;&amp;<") && !picture.contains("<b>"), picture);
    assertTrue(
        picture.contains(">0.5<") && picture.contains(">5<") && !picture.contains(">3<"), picture);
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(2, files.count());
    }
  }

  @Test
  void aFileThatFailsHalfWayLeavesTheOldOne() throws IOException {
    Path csv = Files.writeString(folder.resolve("r.csv"), "old");
    OutputFile file = new OutputFile("--residuals", csv.toString(), "csv", List.of());
    assertThrows(
        IllegalArgumentException.class,
        () ->
            file.write(
                out -> {
                  out.write("new");
                  throw new IOException("no space left");
                }));
    assertEquals("old", Files.readString(csv));
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(1, files.count());
    }
  }

  @Test
  void saysWhatALogarithmicAxisLeavesOut() {
    Run run = fit(LINE + "0,1\n", "y = a*x + b", "--log-x", "--plot=" + folder.resolve("p.svg"));
    assertTrue(run.err().contains("leaves out 1 row"), run.err());
  }

  @Test
  void mistakesInOptionsAreNamed() {
    fit(LINE, "y = a*x", "--bounds=a=2..1").assertRefused("no number lies in 2..1");
    fit(LINE, "y = a*x", "--bounds=a=0:1").assertRefused("LOW..HIGH");
    fit(LINE, "y = a*x", "--bounds=b=0..1").assertRefused("'b' is not among");
    fit(LINE, "y = a*x", "--param=c=1").assertRefused("'c' is not in the equation");
    fit(LINE, "y = a*x + b", "--param=b=1", "--start=a=1,b=2").assertRefused("held or fitted");
    fit(LINE, "y = a*x", "--param=a=1").assertRefused("nothing to fit");
    fit(LINE, "y = a*x", "--loss=l1").assertRefused("--loss", "HUBER");
    fit(LINE, "y = a*x", "--loss=huber", "--loss-scale=0").assertRefused("--loss-scale");
    fit(LINE, "y = a*x", "--residuals=" + folder.resolve("r.txt")).assertRefused(".csv");
    fit(LINE, "y = a[site]*x").assertRefused("'site' must be a column of labels");
    fit(LINE, "y = a[site]*2x").assertRefused("y = a[site]*2x");
    fit(sites("n", "s", "e"), SATURATION, "--start=top[w]=1,top=1,K=1")
        .assertRefused("'top[w]'", "top[n]");
    fit(sites("n", "s", "e"), SATURATION, "--start=top[n]=1,K=1")
        .assertRefused("no value for top[s]");
  }
}
