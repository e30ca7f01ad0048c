package io.github.dualjit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** A gradient takes a few sweeps over a model, however many of its entries a bad number reaches. */
@ParameterizedClass
@CsvSource({"3000, false", "10000, false", "3000, true"})
class BadPointTest {
  /** The ordinary sweep and four more, each of which may call a function going forward and back. */
  private static final int MOST_CALLS = 10;

  private final int n;
  private final Jit jit;
  private final AtomicLong calls = new AtomicLong();
  private final double[] x;

  BadPointTest(int n, boolean single) {
    this.n = n;
    jit = Jit.standard().with(single ? Precision.FLOAT32 : Precision.FLOAT64);
    x = new Random(1).ints(n, 1, 1000).asDoubleStream().toArray();
  }

  /** The text calls {@code same} once for each variable. */
  private double[] gradient(String text) {

    GradientKernel kernel = jit.gradient(Formula.parser().with(Models.counted(calls)).parse(text));
    double[] gradient = new double[n];
    calls.set(0);
    (text.startsWith("var") ? kernel.withData(Map.of("n", n)) : kernel).evaluate(x, gradient);
    assertTrue(calls.get() <= (long) MOST_CALLS * n, calls + " calls");
    return gradient;
  }

  @Test
  void oneNanReachesEveryPartialOfAVariance() {
    x[0] = Double.NaN;
    String variance = "n = " + n + "; m = sum(i = 1..n, x[i])/n; sum(i = 1..n, (same(x[i]) - m)^2)";
    assertTrue(Arrays.stream(gradient(variance)).allMatch(Double::isNaN));
  }

  @Test
  void oneNanReachesEveryPartialOfAChainThatIsWrittenOut() {
    x[0] = Double.NaN;
    StringBuilder chain = new StringBuilder("m0 = same(x[0])\n");
    for (int i = 1; i < n; i++) {
      chain.append("m%d = max(m%d, same(x[%d]))\n".formatted(i, i - 1, i));
    }
    assertTrue(Arrays.stream(gradient(chain + "m" + (n - 1))).allMatch(Double::isNaN));
  }

  @Test
  void aNormAtZeroHasNoSlope() {
    Arrays.fill(x, 0);
    assertArrayEquals(new double[n], gradient("var x[n]; sqrt(sum(i = 0..n-1, same(x[i])^2))"));
  }

  @Test
  void entriesThatNothingReadsDoNotCount() {
    double[] gradient =
        gradient(
            """
            var x[n]
            for i = 0..n-1
              u = same(x[i])
              for j = 0..1
                D[i, j] = where(j == 0, log(-u), 3*u)
              end
            end
            sum(i = 0..n-1, D[i, 1])
            """);
    assertTrue(Arrays.stream(gradient).allMatch(slope -> slope == 3));
  }

  @Test
  void partialsThatCancelAreMaskedAndTheOthersAreNot() {
    double[] gradient =
        gradient(
            "var x[n]; sum(i = 0..n-1, 2*same(x[i]) + sqrt(x[i] - x[i - mod(i, 2)*0])"
                + " + where(mod(i, 3) == 0, sqrt(x[i] - detach(x[i])), 0))");
    for (int i = 0; i < n; i++) {
      assertEquals(i % 3 != 0, Double.isFinite(gradient[i]));
      assertTrue(i % 3 == 0 || gradient[i] == 2);
    }
  }

  @Test
  void differencesDoNotHideAnInfiniteSlope() {
    Arrays.fill(x, 1);
    double[] gradient = gradient("var x[n]; sum(i = 1..n-2, sqrt(x[i-1] - 2*same(x[i]) + x[i+1]))");
    assertTrue(Arrays.stream(gradient).noneMatch(Double::isFinite));
  }
}
