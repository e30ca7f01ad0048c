package io.github.dualjit.cli.fit;

import static io.github.dualjit.cli.fit.FitCommandTest.fit;
import static io.github.dualjit.cli.fit.FitCommandTest.number;
import static io.github.dualjit.cli.fit.FitCommandTest.table;
import static org.junit.jupiter.api.Assertions.*;

import io.github.dualjit.Jit;
import io.github.dualjit.cli.Run;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A fit that exits with 0 has found what was asked for. */
class FalseSuccessTest {
  /** Forty rows of the formula, with a little noise. */
  private static String sample(String formula, String truth, double from, double to) {
    ValueKernel f =
        Jit.standard()
            .value(Formula.parse(truth.replace(',', ';') + ";" + formula, List.of("x"), List.of()));
    double[] xs = IntStream.range(0, 40).mapToDouble(i -> from + (to - from) * i / 39).toArray();
    double[] ys = Arrays.stream(xs).map(x -> f.evaluate(new double[] {x})).toArray();
    double spread = Arrays.stream(ys).max().orElseThrow() - Arrays.stream(ys).min().orElseThrow();
    return table("x,y", xs.length, i -> xs[i] + "," + (ys[i] + spread * Math.sin(i * i) / 200));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a*exp(-k*x) + c               | a=5,k=0.5,c=1          | 0    | 10   | a=1e-6,k=1e-6,c=1e-6
      a*exp(-k*x) + c               | a=3e-6,k=2e4,c=1e-6    | 0    | 2e-4 | a=1,k=1,c=1
      a*exp(-x/tau) + c             | a=80,tau=140,c=20      | 0    | 600  |
      a*(1 - exp(-k*x))             | a=5,k=0.7              | 1    | 5    | a=1,k=1000
      lo + (hi - lo)/(1 + (K/x)^n)  | lo=5,hi=95,K=2.6,n=1.2 | 0    | 30   | lo=0,hi=100,K=1,n=1
      L/(1 + exp(k*(m - 790*sign(x) - x))) | L=10,k=0.9,m=801 | 0    | 25   | L=10,k=1,m=800
      a*exp(-(x - m)^2/(2*s^2))     | a=2e17,m=532,s=6       | 500  | 560  | a=1,m=530,s=5
      V*x/(K + x)                   | V=2e4,K=57             | 1    | 200  |
      V*x/(K + x)                   | V=2e4,K=57             | 1    | 200  | V=1,K=1
      a*sin(w*x + p) + c            | a=2,w=7.3,p=1,c=5      | 0    | 10   |
      a*exp(-k*x) + b*exp(-l*x)     | a=5,k=1,b=2,l=0.1      | 0    | 30   |
      A*exp(-E/(8.314*x))           | A=1e10,E=6e4           | 280  | 380  |
      a + b*max(x - c, 0)           | a=1,b=2,c=37           | 0    | 100  |
      a*log(x - b) + c              | a=2,b=95,c=1           | 100  | 200  |
      a*gammaln(x) + b*logit(x/10)  | a=2.5,b=1.2            | 1    | 9    | a=1,b=1
      """)
  void findsTheMinimumThatATrueStartLeadsTo(
      String formula, String truth, double from, double to, String start) {
    String data = sample(formula, truth, from, to);
    Run near = fit(data, "y = " + formula, "--start=" + truth, "--json");
    Run far =
        start == null
            ? fit(data, "y = " + formula, "--json")
            : fit(data, "y = " + formula, "--start=" + start, "--json");
    assertEquals(List.of(0, 0), List.of(near.status(), far.status()), near + "\n" + far);
    assertEquals("", near.err());
    double least = near.json().get("rss").getAsDouble();
    assertEquals(least, far.json().get("rss").getAsDouble(), 1e-9 * least);
  }

  @ParameterizedTest
  @ValueSource(doubles = {3600, 60, 1})
  void aParabolaOverUnixTimesNamesItsOrigin(double span) {
    String data = sample("20 - ((x - 1.76e9)/s - 0.3)^2", "s=" + span, 1.76e9, 1.76e9 + span);
    Run run = fit(data, "y = a*x^2 + b*x + c", "--start=a=0,b=0,c=0");
    assertEquals(1, run.status(), run.toString());
    assertTrue(run.err().contains("(x - 1760000000)"), run.err());
    assertEquals(0, fit(data, "u = x - 1760000000; y = a*u^2 + b*u + c").status());
    assertEquals(0, fit(data, "y = a*x + b").status());
  }

  @Test
  void aModelWhoseBestLiesAtInfinityDoesNotConverge() {
    // The data bend upward, and the model can at best be straight.
    Run run = fit(table("x,y", 9, i -> i + "," + (2 * i + i * i / 10.0)), "y = a*tanh(k*x)");
    assertEquals(1, run.status(), run.toString());
  }

  @Test
  void aJumpIsNoKink() {
    Run run =
        fit(
            table("x,y", 12, i -> i + "," + (i < 8 ? 1 : 5 + i % 2 / 9.0)),
            "y = where(x < m, a, b)",
            "--start=a=0,b=1,m=3");
    assertEquals(1, run.status(), run.toString());
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 40})
  void groupsOverYearsKeepTheirErrorsAndOverUnixTimesFail(int groups) {
    IntFunction<String> response =
        i -> "," + (Math.pow(i / groups - 4, 2) / 30 + Math.sin(i * i) / 100);
    String equation = "y = a[g] + b[g]*t + c[g]*t^2";
    Run years =
        fit(
            table(
                "g,t,y",
                20 * groups,
                i -> i % groups + "," + (2000 + i / groups) + response.apply(i)),
            equation,
            "--json");
    assertEquals(0, years.status(), years.err());
    assertEquals(17 * groups, years.json().get("degreesOfFreedom").getAsInt());
    assertEquals(5e-5, number(years, "standardErrors", "c[1]"), 2e-5);
    Run seconds =
        fit(
            table(
                "g,t,y",
                20 * groups,
                i ->
                    i % groups
                        + ","
                        + (1_760_000_000 + 99_999 * (i % groups) + 9 * (i / groups))
                        + response.apply(i)),
            equation);
    assertEquals(1, seconds.status(), seconds.toString());
  }

  @Test
  void aPoorLocalMinimumIsKeptButDoubted() {
    Run run =
        fit(sample("sin(w*x)", "w=7.3", 0, 10), "y = a*sin(w*x)", "--start=a=1,w=1", "--json");
    assertEquals(1, number(run, "parameters", "w"), 0.5);
    assertTrue(run.err().contains("only a local one"), run.err());
  }

  @Test
  void aMinimumOnAKinkOrOnTheDomainsBoundIsASuccess() {
    Run hinge =
        fit(
            "x,y\n0,0\n1,0\n2,-0.3\n3,1.1\n4,2.1\n",
            "y = max(x - c, 0)",
            "--start=c=1.4",
            "--json");
    assertEquals(0, hinge.status(), hinge.toString());
    assertEquals(2, number(hinge, "parameters", "c"), 1e-12);
    Run root =
        fit(FitCommandTest.LINE, "y = 9 + sqrt(a)*x", "--start=a=1", "--bounds=a=0..", "--json");
    assertEquals(0, root.status(), root.toString());
    assertEquals(0, number(root, "parameters", "a"));
  }

  @Test
  void anUncertaintyIsCarriedOverToATransformedResponse() {
    String data =
        table(
            "t,y,y_err,log_err",
            8,
            i -> {
              double y = Math.rint(8000 * Math.exp(-0.7 * i));
              return i + "," + y + "," + Math.sqrt(y) + "," + 1 / Math.sqrt(y);
            });
    Run carried = fit(data, "log(y) = c - k*t", "--sigma=y_err", "--json");
    assertTrue(carried.err().contains("carried it over to log(y)"), carried.err());
    for (Run asGiven :
        List.of(
            fit(data, "log(y) = c - k*t", "--sigma=log_err", "--json"),
            fit(
                data.replace("log_err", "s"),
                "log(y) = c - k*t",
                "--sigma=s",
                "--sigma-of=left",
                "--json"))) {
      assertEquals(
          number(asGiven, "standardErrors", "k"), number(carried, "standardErrors", "k"), 1e-14);
    }
    assertEquals(
        carried.out(),
        fit(data.replace("y_err", "logger_sd"), "log(y) = c - k*t", "--sigma=logger_sd", "--json")
            .out());
    fit(data, "y^p = c - k*t", "--sigma=y_err", "--start=p=1,c=1,k=1")
        .assertRefused("depends on the parameters");
  }

  @Test
  void aParameterIsNotTakenForAColumnInAnotherCase() {
    String data = "x,y,A\n1,3,0.5\n2,5,0.6\n3,7,0.4\n";
    Run run = fit(data, "y = a*x + b", "--json");
    assertEquals(2, number(run, "parameters", "a"), 1e-12);
    assertTrue(run.err().contains("'A'"), run.err());
    assertEquals(
        2,
        number(fit(data.replace("x,", "T,"), "y = k*t + b", "--json"), "parameters", "k"),
        1e-12);
    assertEquals(
        0,
        number(fit(data, "y = k*x + b + c*a", "--start=k=1,b=1,c=1", "--json"), "parameters", "c"),
        1e-12);
    fit(data.replace("x,", "X,"), "y = a*x + b").assertRefused("another letter case", "--start");
  }
}
