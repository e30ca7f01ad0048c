package io.github.dualjit.cli.fit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import io.github.dualjit.cli.Run;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FitCommandTest {
  /** The best line is 0.6*x + 2.2, and its sum of squares is 2.4. */
  static final String LINE = "x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n";

  static Run fit(String data, String... arguments) {
    String[] all =
        Stream.concat(Stream.of("fit", "-"), Stream.of(arguments)).toArray(String[]::new);
    return Run.withInput(data.getBytes(UTF_8), all);
  }

  static String table(String header, int rows, IntFunction<String> row) {
    return header
        + "\n"
        + IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n"))
        + "\n";
  }

  static double number(Run run, String group, String name) {
    return run.json().getAsJsonObject(group).get(name).getAsDouble();
  }

  private static void assertBestLine(Run run) {
    assertEquals(0, run.status(), run.toString());
    assertEquals(0.6, number(run, "parameters", "a"), 1e-12);
    assertEquals(2.2, number(run, "parameters", "b"), 1e-12);
  }

  @Test
  void printsTheTextbookLine() {
    Run run = fit(LINE + "6,NA\n", "y = a*x + b", "--start", "b=0,a=0");
    assertEquals(
        """
        parameter  value  standard error   95% from       to
        b            2.2        0.938083  -0.785399   5.1854
        a            0.6        0.282843  -0.300132  1.50013

        correlation       b
        a            -0.905

        residual sum of squares      2.4
        residual standard deviation  0.894427
        rows used                    5 (1 more had a missing value)
        degrees of freedom           3

        Converged in 1 iteration: no step lowers the sum of squares.
        """,
        run.out());
    assertTrue(run.err().contains("left out 1 row (line 7) with a missing value"), run.err());
  }

  @Test
  void jsonHoldsEveryResult() {
    Run run = fit(LINE + ",1\n", "y = a*x + b", "--json");
    assertBestLine(run);
    JsonObject json = run.json();
    assertEquals(Math.sqrt(0.08), number(run, "standardErrors", "a"), 1e-14);
    assertEquals(2.4, json.get("rss").getAsDouble(), 1e-13);
    assertEquals(5, json.get("rows").getAsInt());
    assertEquals(1, json.get("incompleteRows").getAsInt());
    assertTrue(json.get("converged").getAsBoolean());
    assertTrue(run.err().contains("fitting a, b from 1"), run.err());
  }

  @Test
  void eitherSideMayBeAnExpressionAfterDefinitions() {
    assertBestLine(
        fit(LINE, "u = a*x; # slope=a\n-y =\n -(u + b)", "--start", "a=1,b=1", "--json"));
    assertBestLine(fit(LINE, "y - b = where(x >= 0, a*x, sum(i = 0..1, i))", "--json"));
    assertBestLine(fit(LINE, "0 = a*x + b - y", "--json"));
  }

  @Test
  void columnsAreNamedByHeadingOrNumber() {
    String data = LINE.replace("x,y", "\"Time, total (s)\",b");
    assertBestLine(fit(data, "v = a*t + b", "--column", "t=Time, total (s),v=b", "--json"));
    assertBestLine(fit(LINE.substring(4), "v = a*t + b", "--column=t=1", "--column=v=2", "--json"));
    assertBestLine(fit(LINE, "x = a*y + b", "--column", "x=y,y=x", "--json"));
    assertBestLine(fit(LINE.replace("x,y", "X (mm),Y"), "y = a*x + b", "--json"));
    Run shadowed = fit(LINE.replace("x,", "e,"), "y = a*e + b", "--json");
    assertBestLine(shadowed);
    assertTrue(shadowed.err().contains("'e' for the column, not the constant"), shadowed.err());
  }

  @Test
  void uncertaintiesWeighRowsAndSetTheErrors() {
    Run run = fit("y,std dev\n10,1\n20,2\n", "y = m", "--start=m=0", "--sigma=std dev", "--json");
    assertEquals(12, number(run, "parameters", "m"), 1e-12);
    assertEquals(Math.sqrt(0.8), number(run, "standardErrors", "m"), 1e-14);
    assertEquals(20, run.json().get("rss").getAsDouble(), 1e-12);
    fit("y,s\n10,1\n\n20,0\n", "y = m", "--start", "m=0", "--sigma", "s")
        .assertRefused("above 0", "row 2 (standard input, line 4)");
  }

  @Test
  void undeterminedParametersAreNamedAndTheRestKeepTheirErrors() {
    Run run = fit(LINE, "y = a*c*x + b", "--start", "a=1,b=1,c=2", "--json");
    assertEquals(0, run.status(), run.toString());
    assertEquals("[\"a\",\"c\"]", run.json().get("undetermined").toString());
    assertEquals(Double.POSITIVE_INFINITY, number(run, "standardErrors", "a"));
    assertEquals(Math.sqrt(0.88), number(run, "standardErrors", "b"), 1e-12);
    assertTrue(run.err().contains("cannot determine a, c"), run.err());
  }

  @Test
  void aFitThatIsStuckSaysSo() {
    assertNotConverged(
        "iteration limit", "y = a*exp(k*x)", "--start=a=1,k=3", "--max-iterations=2");
    assertNotConverged(
        "no effect", "y = a*x + max(b, 9) - 9", "--start=a=1,b=1", "--bounds=b=0..5");

    assertNotConverged("edge of the model's domain", "y = 9 + sqrt(a)*x", "--start=a=1");
  }

  private static void assertNotConverged(String reason, String... arguments) {
    Run run = fit(LINE, arguments);
    assertEquals(1, run.status(), run.toString());
    assertTrue(run.out().contains("Did not converge") && run.out().contains(reason), run.out());
  }

  @Test
  void exactDataConverge() {
    Run run = fit("x,y\n0,3\n1,6\n", "y = a*exp(k*x)", "--json");
    assertEquals(0, run.status(), run.toString());
    assertEquals(Math.log(2), number(run, "parameters", "k"), 1e-14);
    assertEquals(Double.NaN, number(run, "standardErrors", "k"));
    assertEquals(0, fit("x,y\n1,0\n2,0\n3,0\n", "y = a*x + b").status());
  }

  @Test
  void aStartThatIsNotFiniteIsDiagnosedWithItsRow() {
    fit("# title\n" + LINE, "y = a*log(b - x)", "--start", "a=1,b=3.5")
        .assertRefused("row 4 (standard input, line 6)", "x = 4", "log(b - x)", "another --start");
    fit(LINE, "y = sqrt(x - b)", "--start", "b=1").assertRefused("row 1", "sqrt(x - b)");
    fit(LINE + "6,-1\n", "log(y) = a*x", "--start", "a=1").assertRefused("row 6", "No start can");
    fit(LINE, "y = exp(a*x)", "--start", "a=100").assertRefused("too large to square");
    fit(LINE, "y*1e-200 = a*x", "--start", "a=0").assertRefused("too small to square");
  }

  @Test
  void mistakesInNamesAreNotFitted() {
    fit(LINE, "y = a*t", "--start", "a=1").assertRefused("'t' is neither", "'x', 'y'", "--column");
    fit(LINE, "y = a*t").assertRefused("'t' is neither");
    fit(LINE, "z = a*x").assertRefused("'z' is neither");
    fit(LINE, "y = a*x", "--start", "a=1,x=1").assertRefused("'x' is a column");
    fit(LINE, "y = a*x", "--start", "a=1,c=1").assertRefused("'c' is not in the equation");
    fit(LINE, "y = a*x", "--start", "a=NaN").assertRefused("must be finite");
    fit(LINE, "y = 2*x").assertRefused("nothing to fit");
    fit(LINE, "y = a*t", "--column", "t=time").assertRefused("no column 'time'");
    fit(LINE, "y = a*t", "--column", "Time (s)=t").assertRefused("expected NAME=COLUMN");
    fit("x,y\n1,2\n", "y = a*x + b", "--start", "a=1,b=1")
        .assertRefused("1 row cannot determine 2");
  }

  @Test
  void mistakesInTheEquationAreShownAsTyped() {
    fit(LINE, "y = 2x + b").assertRefused("column 6", "y = 2x + b");
    for (String text : new String[] {"a*x + b", "y =", "x; = a", "u = a*x; y = u; u"}) {
      fit(LINE, text).assertRefused();
    }
    Run.of("fit", "absent.csv", "y = a*x").assertRefused("cannot read absent.csv");
    fit(LINE, "--file", "-").assertRefused("both be standard input");
  }

  @Test
  void progressShowsOnlyOnATerminalAndIsErased() {
    assertEquals("", progress(false));
    String shown = "iteration 3, sum of squares 2.5";
    assertEquals(shown + "\r" + " ".repeat(shown.length()) + "\r", progress(true));
    assertFalse(fit(LINE, "y = a*x", "--start=a=1").err().contains("iteration"));
  }

  private static String progress(boolean interactive) {
    AtomicLong nanos = new AtomicLong();
    return Run.capture(
            new byte[0],
            interactive,
            terminal -> {
              try (Progress progress = new Progress(terminal, () -> nanos.getAndAdd(100_000_000))) {
                for (int iteration = 1; iteration <= 4; iteration++) {
                  progress.show(iteration, 2.5);
                }
              }
              return 0;
            })
        .err();
  }
}
