package io.github.dualjit.solver;

import static org.junit.jupiter.api.Assertions.*;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeProblemsTest {
  private static double[] filled(int count, double value) {
    return DoubleStream.generate(() -> value).limit(count).toArray();
  }

  /** Returns how many variables a bound holds; the others must have no slope. */
  private static int assertOptimal(Solution end, double lower, double upper, double tolerance) {
    assertTrue(end.converged(), end.toString());
    double[] x = end.point();
    double[] gradient = end.gradient();
    int held = 0;
    for (int i = 0; i < x.length; i++) {
      assertTrue(x[i] >= lower && x[i] <= upper);
      boolean isHeld = (x[i] == lower && gradient[i] > 0) || (x[i] == upper && gradient[i] < 0);
      assertEquals(0, isHeld ? 0 : gradient[i], tolerance);
      held += isHeld ? 1 : 0;
    }
    return held;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sum(i = 0..n-1, (x[i] - 2*sin(i/50) - sin(i*i))^2) + 100*sum(i = 1..n-1, sqrt(1e-2 + (x[i] - x[i-1])^2))",
        "sum(i = 0..n-1, x[i]*log(x[i]) + 5*sin(i)*x[i]) + (sum(i = 0..n-1, x[i]) - 3000)^2/1000"
      })
  void minimizesTenThousandBoundedVariables(String text) {
    int n = 10_000;
    Solution end =
        Solver.of(Formula.parse("n = 10000; var x[n]; " + text))
            .withBounds(filled(n, 0), filled(n, 1))
            .minimize(filled(n, 0.5));
    assertTrue(assertOptimal(end, 0, 1, 1e-10) > n / 10);
  }

  /**
   * With neighbours the factor is a band. With random partners it would be dense, and is not made.
   */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void solvesSparseLeastSquaresWithBounds(boolean isRandom) {
    int n = 4000;
    Random random = new Random(1);
    Supplier<int[]> partners =
        () ->
            IntStream.range(0, 5 * n)
                .map(k -> isRandom ? random.nextInt(n) : (k / 5 + random.nextInt(4)) % n)
                .toArray();
    Model model =
        Formula.parse(
                "var x[n]; param y[m]; index a[m], b[m], c[m]; for k = 0..m-1; x[a[k]] + tanh(x[b[k]]) - x[c[k]]/2 - y[k]; end")
            .withData(
                Map.of(
                    "n",
                    n,
                    "y",
                    random.doubles(5L * n).toArray(),
                    "a",
                    partners.get(),
                    "b",
                    partners.get(),
                    "c",
                    partners.get()));
    Solution end =
        Solver.of(model).withBounds(filled(n, 0.2), filled(n, 9)).leastSquares(filled(n, 0.5));
    assertTrue(assertOptimal(end, 0.2, 9, 1e-8) > n / 50);
  }

  /** Distances fix a plane's points up to a shift and a turn, and fix the gain fully. */
  @Test
  void aNetworkThatMayBeMovedWholeConvergesAndSaysWhatIsDetermined() {
    int n = 1500;
    Random random = new Random(2);
    int[] other =
        IntStream.range(0, 6 * n)
            .map(k -> k % 6 < 3 && k / 6 > 2 ? k % 6 : (k / 6 + 1 + k % 6) % n)
            .toArray();
    double[] truth = random.doubles(2L * n + 1, 1, 2).toArray();
    Model network =
        Formula.parse(
                """
        var gain, P[n, 2]; param seen[m]; index other[m]
        for k = 0..m-1
          i = floor(k/6); j = other[k]
          (P[i, 0] - P[j, 0])^2 + (P[i, 1] - P[j, 1])^2 - seen[k]
        end
        gain - 3; gain - 5
        """)
            .withData(Map.of("n", n, "other", other, "seen", new double[6 * n]));
    double[] seen = new double[6 * n + 2];
    Jit.standard().value(network).evaluate(truth, seen);
    double[] start = Arrays.stream(truth).map(x -> x + 1e-3 * random.nextGaussian()).toArray();
    Solution end =
        Solver.of(network.withData(Map.of("seen", Arrays.copyOf(seen, 6 * n)))).leastSquares(start);
    assertOptimal(end, -9, 9, 1e-10);
    assertEquals(2, end.value(), 1e-13);
    Covariance covariance = end.covariance().unscaled();
    assertEquals(2 * n + 1 - 3, covariance.rank());
    assertEquals(Math.sqrt(0.5), covariance.standardError(0), 1e-9);
    assertEquals(Double.POSITIVE_INFINITY, covariance.standardError(77));
  }
}
