package io.github.dualjit;

import static io.github.dualjit.Models.array;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.text.Formula;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StructuredThreadsTest {
  private static final int ROWS = 100_000;

  private static final Map<String, Object> DATA =
      Map.of(
          "y", array(ROWS, Math::sin),
          "X",
              IntStream.range(0, ROWS)
                  .mapToObj(i -> array(3, j -> Math.cos(3 * i + j)))
                  .toArray(double[][]::new),
          "group", IntStream.range(0, ROWS).map(i -> i * 7 % 11 % 3).toArray());

  private final Set<Thread> seen = ConcurrentHashMap.newKeySet();

  private final UserFunction noted =
      UserFunction.of(
          "noted",
          x -> {
            seen.add(Thread.currentThread());
            return x;
          },
          x -> 1);

  /** Each task has ended by the time it is handed over, so the caller is left none. */
  private static final Executor ELSEWHERE =
      task -> {
        Thread thread = new Thread(task);
        thread.start();
        try {
          thread.join();
        } catch (InterruptedException e) {
          throw new AssertionError(e);
        }
      };

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(w[0]*y[i] - w[1])^2",
        "exp(w[group[i]]*y[i])",
        "where(i > 0, (x[i] - x[i-1])^2, 0) + where(i < n - 1, x[i]*x[i+1], 0)",
        "softplus(sum(j = 0..d-1, X[i, j]*w[j])) - y[i]"
      })
  void aLargeSumRunsOnTheExecutorAndKeepsItsBits(String term) {
    String text =
        "param y[n], X[n, d]; index group[n]; var "
            + (term.contains("w[") ? "w[d]" : "x[n]")
            + "; sum(i = 0..n-1, noted("
            + term
            + "))";
    Model model = Formula.parser().with(noted).parse(text).withData(DATA);
    double[] x = array(model.variableCount(), i -> Math.cos(i));
    ExecutorService pool = Executors.newFixedThreadPool(3);
    try {
      for (Backend backend : Backend.values()) {
        GradientKernel alone = Jit.standard().with(backend).gradient(model);
        double[] expected = new double[x.length];
        double value = alone.evaluate(x, expected);
        double[] gradient = new double[x.length];
        seen.clear();
        assertEquals(value, alone.withExecutor(ELSEWHERE).evaluate(x, gradient));
        assertArrayEquals(expected, gradient);
        assertTrue(!seen.isEmpty() && !seen.contains(Thread.currentThread()), seen::toString);
        assertEquals(value, alone.withExecutor(pool).evaluate(x, gradient));
        assertArrayEquals(expected, gradient);
      }
    } finally {
      pool.shutdownNow();
    }
  }

  @Test
  void whatFollowsASharedLoopSeesAllOfIt() {
    GradientKernel f =
        Jit.standard()
            .gradient(Formula.parse("var a; param y[n]; sum(i = 0..n-1, y[i])*a^2"))
            .withExecutor(ELSEWHERE)
            .withData(Map.of("y", array(ROWS, i -> 2)));
    double[] gradient = new double[1];
    assertEquals(18 * ROWS, f.evaluate(new double[] {3}, gradient));
    assertEquals(12 * ROWS, gradient[0]);
  }
}
