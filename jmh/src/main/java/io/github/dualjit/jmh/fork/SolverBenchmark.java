package io.github.dualjit.jmh.fork;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.jmh.model.Example;
import io.github.dualjit.solver.Solution;
import io.github.dualjit.solver.Solver;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Two large problems, each from its text to its minimum in a fresh JVM. {@code
 * peers/scipy_solvers.py} builds the same ones.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(value = 3, jvmArgs = "-Xmx512m")
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class SolverBenchmark {
  private static final int SIDE = 100;
  private static final int CAMERAS = 50;
  private static final int POINTS = 5000;
  private static final int VIEWS = 6 * POINTS;

  /** A twisted bar that yields where it is too steep, with a nonlinear spring at each node. */
  @Benchmark
  public Solution torsion() {
    Model energy =
        Formula.parse(
                """
        var u[m, m]
        at(i, j) = where(i >= 0 && i < m && j >= 0 && j < m, u[i, j], 0)
        stretch = sum(i = 0..m, sum(j = 0..m-1, (at(i, j) - at(i-1, j))^2 + (at(j, i) - at(j, i-1))^2))
        stretch/2 + sum(i = 0..m-1, sum(j = 0..m-1, exp(u[i, j]) - 9*u[i, j]))/(m + 1)^2
        """)
            .withData(Map.of("m", SIDE));
    double[] upper = new double[SIDE * SIDE];
    Arrays.setAll(upper, k -> Math.min(inward(k / SIDE), inward(k % SIDE)));
    double[] lower = Arrays.stream(upper).map(bound -> -bound).toArray();
    return checked(Solver.of(energy).withBounds(lower, upper).minimize(new double[upper.length]));
  }

  private static double inward(int line) {
    return Math.min(line + 1, SIDE - line) / (SIDE + 1.0);
  }

  @Benchmark
  public Solution bundleAdjustment() {
    double[] truth = noise(9 * CAMERAS + 3 * POINTS, 0);
    for (int c = 0; c < 9 * CAMERAS; c += 9) {
      truth[c + 5] += 6;
      truth[c + 6] += 5;
      truth[c + 7] /= 10;
      truth[c + 8] /= 100;
    }
    Map<String, Object> data = new HashMap<>(Map.of("cameras", CAMERAS, "points", POINTS));
    data.put("seen", IntStream.range(0, VIEWS).map(view -> view / 6).toArray());
    data.put(
        "seer",
        IntStream.range(0, VIEWS)
            .map(view -> (view / 6 + view % 6 * (1 + view / 6 / CAMERAS % 9)) % CAMERAS)
            .toArray());
    data.put("pixel", new double[2 * VIEWS]);
    Model scene = Formula.parse(Example.named("bundle").text()).withData(data);
    double[] pixels = new double[2 * VIEWS];
    Jit.standard().value(scene).evaluate(truth, pixels);
    Model observed = scene.withData(Map.of("pixel", shaken(pixels, 0.002, 1)));
    return checked(Solver.of(observed).leastSquares(shaken(truth, 0.05, 2)));
  }

  /** From -1 to 1, by whole-number arithmetic that NumPy repeats exactly. */
  private static double[] noise(int count, long seed) {
    return IntStream.range(0, count)
        .mapToDouble(
            k -> {
              long square = (7919L * k + seed) % 1_000_003 * (7919L * k + seed) % 1_000_003;
              return square * square % 1_000_003 / 500_001.0 - 1;
            })
        .toArray();
  }

  private static double[] shaken(double[] numbers, double size, long seed) {
    double[] noise = noise(numbers.length, seed);
    return IntStream.range(0, numbers.length)
        .mapToDouble(k -> numbers[k] + size * noise[k])
        .toArray();
  }

  private static Solution checked(Solution solution) {
    System.out.println(solution);
    if (!solution.converged()) {
      throw new IllegalStateException(solution.stop().reason());
    }
    return solution;
  }
}
