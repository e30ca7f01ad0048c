package io.github.dualjit.solver;

import static org.junit.jupiter.api.Assertions.*;

import io.github.dualjit.Jit;
import io.github.dualjit.code.Code;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.text.Formula;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SolverTest {
  private static final double INF = Double.POSITIVE_INFINITY;
  private static final Model ROSENBROCK = Formula.parse("(1 - x)^2 + 100*(y - x^2)^2");
  private static final double[] START = {-1.2, 1};

  @Test
  void endsExactlyOnABoundAndNeverLooksBeyondIt() {
    UserFunction guarded =
        UserFunction.of(
            "guarded",
            x -> {
              assertTrue(x <= 0.5);
              return x;
            },
            x -> 1,
            x -> 0);
    Solver bounded =
        Solver.of(Formula.parser().with(guarded).parse("(1 - guarded(x))^2 + 100*(y - x^2)^2"))
            .withBounds(new double[] {-INF, -INF}, new double[] {0.5, INF});
    for (double[] start : List.of(START, new double[] {7, 7})) {
      Solution end = bounded.minimize(start);
      assertEquals(Stop.MINIMUM, end.stop());
      assertEquals(0.5, end.point()[0]);
      assertEquals(0.25, end.point()[1], 1e-14);
      assertEquals(-1, end.gradient()[0], 1e-12);
      assertArrayEquals(new double[] {Double.NaN, Double.NaN}, end.covariance().matrix()[0]);
      assertEquals(Math.sqrt(1 / 200.0), end.covariance().standardError(1), 1e-14);
    }
  }

  @Test
  void takesAJavaMethodAndParameters() {
    Model method = Code.of(2, x -> Math.cosh(x[0] - 3) + Math.pow(x[1] - x[0], 2));
    assertArrayEquals(new double[] {3, 3}, Solver.of(method).minimize(START).point(), 1e-12);
    Model residuals =
        Code.of(
            2,
            2,
            (x, r) -> {
              r[0] = Math.exp(x[0]) - 2;
              r[1] = x[0] * x[1] - 1;
            });
    assertArrayEquals(
        new double[] {Math.log(2), 1 / Math.log(2)},
        Solver.of(residuals).leastSquares(new double[] {1, 1}).point(),
        1e-14);
    Solver shifted = Solver.of(Formula.parse("(x - p)^2").parameterize("p"));
    assertEquals(4, shifted.withParameters(4).minimize(new double[1]).point()[0], 1e-14);
  }

  @Test
  void showsEachStepAndStopsWhenTold() {
    List<Double> values = new ArrayList<>();
    Solution end =
        Solver.of(ROSENBROCK)
            .withProgress(
                (iteration, value, point) -> {
                  values.add(value);
                  Arrays.fill(point, Double.NaN);
                  return iteration < 3;
                })
            .minimize(START);
    assertEquals(Stop.INTERRUPTED, end.stop());
    assertEquals(List.of(3, 3), List.of(values.size(), end.iterations()));
    assertEquals(values.get(2), end.value());
    assertTrue(Double.isFinite(end.point()[0]));
    assertEquals(
        Stop.ITERATION_LIMIT, Solver.of(ROSENBROCK).withMaxIterations(2).minimize(START).stop());
  }

  @Test
  void anInterruptEndsTheSearchAndStaysSet() {
    Solver.Progress interrupts =
        (iteration, value, point) -> {
          Thread.currentThread().interrupt();
          return true;
        };
    Solution minimum = Solver.of(ROSENBROCK).withProgress(interrupts).minimize(START);
    assertTrue(Thread.interrupted());
    Solution fit =
        Solver.of(Formula.parse("1 - x; 10*(y - x^2)"))
            .withProgress(interrupts)
            .leastSquares(START);
    assertTrue(Thread.interrupted());
    for (Solution end : List.of(minimum, fit)) {
      assertEquals(Stop.INTERRUPTED, end.stop());
      assertEquals(1, end.iterations());
    }
  }

  @Test
  void givesTheTextbookCovarianceOfALine() {
    Map<String, double[]> columns =
        Map.of("x", new double[] {1, 2, 3, 4, 5}, "y", new double[] {2, 4, 5, 4, 5});
    Solution end = Solver.of(Formula.parse("a*x + b - y")).leastSquares(columns, new double[2]);
    assertEquals(2.4, end.value(), 1e-13);
    Covariance covariance = end.covariance();
    assertArrayEquals(new double[] {0.08, -0.24}, covariance.matrix()[0], 1e-14);
    assertArrayEquals(new double[] {1.1, -0.3}, covariance.unscaled().block(1, 0)[0], 1e-14);
    assertThrows(IndexOutOfBoundsException.class, () -> covariance.standardError(2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      a*b - 2; a*b - 4                        | MINIMUM | 2
      a + 10*b; sqrt(5)*(a - b)^2             | EXACT   | 0
      (1e9 + a) - 1000000001; a - 2; b        | MINIMUM | 0.5
      abs(a - 3) + 1; b - a                   | KINK    | 1
      sqrt(a^2 + b^2) + 2                     | KINK    | 4
      exp(-a) + 1; b                          | -       | 1
          exp(a); b                               | -       | 0
          a^2 + 1; b                              | MINIMUM | 1
          a - 13 + ((8 - b)*(b - 3) - 2)*(b - 3); a - 29 + ((b - 2)*(b - 3) - 14)*(b - 3) | MINIMUM | 48.98425368
      """)
  void judgesTheEndOfLeastSquares(String residuals, String stop, double value) {
    Solution end = Solver.of(Formula.parse(residuals)).leastSquares(new double[] {1.3, 0.7});
    assertEquals(stop, end.converged() ? end.stop().name() : "-");
    assertEquals(value, end.value(), 1e-6 * value + 1e-40);
  }

  @ParameterizedTest
  @ValueSource(doubles = {10, 600, 3600})
  void aParabolaOverUnixTimesIsNoSuccess(double span) {
    Map<String, Object> data =
        Map.of(
            "t", IntStream.range(0, 13).mapToDouble(i -> 1.76e9 + span * i / 12).toArray(),
            "y",
                IntStream.range(0, 13)
                    .mapToDouble(i -> 20 - Math.pow(i - 4, 2) / 30 + Math.sin(i * i) / 100)
                    .toArray());
    String head = "var a, b, c; param t[n], y[n]; r(i) = a*t[i]^2 + b*t[i] + c - y[i];";
    Model rows = Formula.parse(head + "for i = 0..n-1; r(i); end").withData(data);
    Model sum = Formula.parse(head + "sum(i = 0..n-1, r(i)^2)").withData(data);
    assertEquals(Stop.ILL_CONDITIONED, Solver.of(rows).leastSquares(new double[3]).stop());
    assertFalse(Solver.of(sum).minimize(new double[3]).converged());
  }

  @Test
  void refusesWhatCannotWork() {
    Solver solver = Solver.of(ROSENBROCK);
    assertRefused(
        "between the bounds 2.0 and 1.0",
        () -> solver.withBounds(new double[] {2}, new double[] {1}));
    assertRefused("NaN", () -> solver.withBounds(new double[] {Double.NaN}, new double[] {1}));
    assertRefused(
        "bounds for 2 variables",
        () -> solver.withBounds(new double[1], new double[1]).minimize(START));
    assertRefused("expected 2 values", () -> solver.minimize(new double[3]));
    assertRefused("start[1] is Infinity", () -> solver.minimize(new double[] {0, INF}));
    assertRefused("1 output", () -> Solver.of(Formula.parse("x; y")).minimize(START));
    assertRefused(
        "residual 0, counting from 0, is not finite",
        () -> Solver.of(Formula.parse("log(x) + y")).leastSquares(START));
    assertRefused("loss scale", () -> solver.withLoss(Loss.HUBER, 0));
    assertRefused("FLOAT64", () -> Solver.of(Jit.standard().with(Precision.FLOAT32), ROSENBROCK));
    assertThrows(IllegalStateException.class, () -> solver.withLoss(Loss.HUBER, 1).minimize(START));
  }

  private static void assertRefused(String fragment, Runnable call) {
    String message = assertThrows(IllegalArgumentException.class, call::run).getMessage();
    assertTrue(message.contains(fragment), message);
  }
}
