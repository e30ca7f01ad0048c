package io.github.dualjit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.github.dualjit.ChildJvm;
import io.github.dualjit.cli.common.Runner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StructuredCommandsTest {
  /** A recurrence of exponential smoothing, whose gradient is easy to carry by hand. */
  private static final String SMOOTHING =
      """
      var gain
      param y[n]
      level[0] = 0
      for t = 0..n-1
        level[t+1] = level[t] + gain*(y[t] - level[t])
      end
      sum(t = 0..n-1, (y[t] - level[t])^2)/2
      """;

  private static final String RESIDUALS = "var a, b; param y[n]; for i = 0..n-1; a*b^2*y[i]; end";

  private static Run run(double[] y, String... arguments) {
    String table = Arrays.stream(y).mapToObj(Double::toString).collect(Collectors.joining("\n"));
    List<String> all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("--data", "-"));
    return Run.withInput(("y\n" + table).getBytes(UTF_8), all.toArray(String[]::new));
  }

  private static double[] sample(int count) {
    Random random = new Random(count);
    return DoubleStream.generate(() -> 3 + 2 * random.nextGaussian()).limit(count).toArray();
  }

  private static double number(Run run, String key, String name) {
    assertEquals(0, run.status(), run.err());
    return run.json().getAsJsonObject(key).get(name).getAsDouble();
  }

  private static void assertShows(Run run, String... fragments) {
    assertEquals(0, run.status(), run.err());
    for (String fragment : fragments) {
      assertTrue(run.out().contains(fragment), fragment + " is not in\n" + run.out());
    }
  }

  @Test
  void evalFollowsALongRecurrence() {
    double[] y = sample(200_000);
    double level = 0;
    double slope = 0;
    double gradient = 0;
    for (double each : y) {
      gradient -= (each - level) * slope;
      slope += each - level - 0.25 * slope;
      level += 0.25 * (each - level);
    }
    JsonObject json = run(y, "eval", SMOOTHING, "--at", "gain=0.25", "--hessian", "--json").json();
    assertEquals(1, json.get("gradient").getAsDouble() / gradient, 1e-10);
    Run overflow = run(y, "eval", SMOOTHING, "--at", "gain=9");
    assertTrue(overflow.err().contains("not finite"), overflow.err());
  }

  @Test
  void evalGivesEachOutputOfALoopItsHessian() {
    double[] y = {1, 0, 10};
    JsonObject json = run(y, "eval", RESIDUALS, "--at", "a=2,b=3", "--hessian", "--json").json();
    assertArrayEquals(
        new double[][] {{9, 12}, {0, 0}, {90, 120}},
        new Gson().fromJson(json.get("jacobian"), double[][].class));
    assertArrayEquals(
        new double[][] {{0, 60}, {60, 40}},
        new Gson().fromJson(json.get("hessians"), double[][][].class)[2]);
    assertShows(run(y, "eval", RESIDUALS, "--at", "a=2,b=3", "--precision", "float32"), "df3/db");
    Run.of("eval", RESIDUALS, "--at", "a=2,b=3", "--param", "n=0,y=0").assertRefused("no output");
  }

  @Test
  void aLargeJacobianIsSparse() {
    String model = "var x[n]; for i = 0..n-1; x[i]^2; end";
    assertShows(Run.of("eval", model, "--param", "n=3000", "--at", "x=1"), "f3000     x[2999]  ");
  }

  @Test
  void errorsOfANormalSampleAreTheTextbooks() {
    double[] y = sample(500);
    double mean = Arrays.stream(y).sum() / y.length;
    double sd = Math.sqrt(Arrays.stream(y).map(v -> (v - mean) * (v - mean)).sum() / y.length);
    String model = "var m, s; param y[n]; n*log(s) + sum(i = 0..n-1, ((y[i] - m)/s)^2)/2";
    Run run = run(y, "minimize", model, "--start", "m=0,s=1", "--errors", "--json");
    assertEquals(mean, number(run, "point", "m"), 1e-12);
    assertEquals(sd / Math.sqrt(500), number(run, "standardErrors", "m"), 1e-12);
    assertEquals(sd / Math.sqrt(1000), number(run, "standardErrors", "s"), 1e-12);
    assertShows(run(y, "minimize", model, "--start", "m=0,s=1", "--errors"), "standard error");
    assertFalse(run(y, "minimize", model, "--start", "m=0,s=1", "--json").out().contains("Errors"));
  }

  /** The Hessian is an arrow, which no probe takes apart, and the mean has units of its own. */
  @ParameterizedTest
  @ValueSource(doubles = {1, 1e6, 1e-6})
  void manyCoupledVariablesNeedOnlyProducts(double unit) {
    double[] y = sample(400);
    double mean = Arrays.stream(y).sum() / y.length;
    String model =
        "var m, u[n]; param y[n], k; sum(i = 0..n-1, (y[i] - u[i])^2 + (u[i] - k*m)^2)/2";
    Run run =
        run(
            y,
            "minimize",
            model,
            "--start",
            "m=0,u=0",
            "--param",
            "k=" + unit,
            "--errors",
            "--json");
    assertEquals(mean, unit * number(run, "point", "m"), 1e-10);
    assertEquals((mean + y[7]) / 2, number(run, "point", "u[7]"), 1e-10);
    assertEquals(Math.sqrt(2.0 / 400), unit * number(run, "standardErrors", "m"), 1e-10);
    assertEquals(Math.sqrt(0.5 + 0.5 / 400), number(run, "standardErrors", "u[7]"), 1e-10);
  }

  @Test
  void minimizesALongRange() {
    String model = "sum(i = 0..9999, 100*(x[2*i+1] - x[2*i]^2)^2 + (1 - x[2*i])^2)";
    Run run = Run.of("minimize", model, "--start", "x=-1.2", "--errors", "--json");
    assertEquals(1, number(run, "point", "x[19999]"), 1e-10);
    assertTrue(run.err().contains("20,000 variables"), run.err());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (x + y - 1)^2                       | x=0,y=0 | 0 | some combination
          (x*y - 2)^2                         | x=1,y=3 | 0 | some combination
          x^2                                 | x=1,y=1 | 0 | does not curve up in y
          abs(x) + x^2                        | x=0     | 0 | kink
          where(x > 0, x^2, 9*x^2)            | x=0     | 0 | kink
          1 + (x - 1)^4                       | x=3     | 0 | parabola
          x^1.5 + x^2                         | x=0     | 0 | not finite
          exp(x)                              | x=0     | 1 | did not converge
          var x[200]; -sum(i = 0..199, x[i]^2)| x=0     | 1 | did not converge
          """)
  void saysWhyThereAreNoErrors(String model, String start, int status, String reason) {
    Run run = Run.of("minimize", model, "--start", start, "--errors", "--json");
    assertEquals(status, run.status(), run.err());
    assertFalse(run.json().has("standardErrors"), run.out());
    assertTrue(run.json().get("whyNoStandardErrors").getAsString().contains(reason), run.out());
    assertTrue(run.err().contains("no standard errors"), run.err());
  }

  @Test
  void aDiagnosisThatWouldFillTheHeapDoesNotCostTheResults() throws Exception {
    String printed = ChildJvm.run(LongChain.class, "-Xmx64m", "-XX:TieredStopAtLevel=1");
    assertTrue(printed.startsWith("0 ") && printed.contains("with less data"), printed);
  }

  static final class LongChain {
    public static void main(String[] arguments) {
      String chain = "var w[n]; s[0] = 1; for i = 0..n-1; s[i+1] = 2*s[i] + sqrt(w[i]); end; s[n]";
      Run run = Run.of("eval", chain, "--at=w=0", "--param=n=30000", "--precision=wide");
      System.out.print(run.status() + " " + run.err());
    }
  }

  @Test
  void explainsADerivativeThatHasNoStructureLeft() {
    Run run = Run.of("explain", "root(z = 0..9, z^3 - y) + x^2*y", "--hessian");
    assertShows(run, "Derivative by x:\n  2*x*y\n", "by x and x:\n  2*y\n");
  }

  @Test
  void explainsWithOrWithoutData() {
    String[] always = {"var    gain", "Derivative by gain:", "d_level[t + 1]", "compiled loops"};
    assertShows(Run.of("explain", SMOOTHING), always);
    assertShows(Run.of("explain", SMOOTHING), "y[n]  not given");
    Run bound = run(sample(50), "explain", SMOOTHING, "--at", "gain=0.5", "--hessian");
    assertShows(bound, always);
    assertShows(bound, "y[n]  50 entries", "Second derivative by gain and gain", "is finite");
    assertShows(Run.of("explain", RESIDUALS, "--bytecode"), "with the Jacobian", "DMUL");
    assertShows(Run.of("explain", "var W[h, 2]; W[0, 1]^2"), "W[h, 2]", "by W[0, 0]");
    assertShows(Run.of("explain", "f(a) = k*a^2; f(x[0]) + f(x[1])", "--param", "k=1"), "by x[0]");
    assertShows(
        run(
            new double[] {1, -1},
            "explain",
            "var a; param y[n]; sum(i = 0..n-1, log(a*y[i]))",
            "--at",
            "a=1"),
        "i = 1");
    run(sample(3), "explain", RESIDUALS, "--hessian").assertRefused("1 output");
  }

  @Test
  void benchTakesData() {
    for (String model : List.of(RESIDUALS, "var a, b; param y[n]; sum(i = 0..n-1, a*b*y[i])")) {
      List<String> arguments = List.of(model, "--at", "a=1,b=2", "--data", "-");
      assertShows(
          Run.capture(
              "y\n1\n2\n".getBytes(UTF_8),
              false,
              terminal -> Runner.run(new BenchCommand(Duration.ofMillis(5)), arguments, terminal)),
          "by 2 variables");
    }
  }

  @Test
  void aZeroPowerHasNoCurvatureAtZero() {
    Run run = Run.of("eval", "var x; for i = 0..2; x^i; end", "--at", "x=0", "--hessian", "--json");
    assertEquals("[[[0]],[[0]],[[2]]]", run.json().get("hessians").toString().replace(".0", ""));
  }
}
