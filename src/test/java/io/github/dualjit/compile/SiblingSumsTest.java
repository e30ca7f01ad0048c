package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.Jit;
import io.github.dualjit.code.Code;
import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Sums over one range become one loop, though stores stand between them. */
class SiblingSumsTest {
  private static final int N = 300;

  /** All variables are 2, and have the same slope. */
  private static void check(Model model, double value, double slope) {
    double[] x = new double[N];
    double[] expected = new double[N];
    double[] gradient = new double[N];
    Arrays.fill(x, 2);
    Arrays.fill(expected, slope);
    assertEquals(value, Jit.standard().gradient(model).evaluate(x, gradient));
    assertArrayEquals(expected, gradient);
  }

  private static Model rows(String body) {
    return Formula.parse(
            "var x[n]; for r = 0..n-1; " + body + "; end; sum(r = 0..n-1, a[r, 0] + a[r, 1])")
        .withData(Map.of("n", N));
  }

  @Test
  void aStoreWaitsForTheJoinedLoop() {
    check(
        rows("a[r, 0] = sum(i = 0..n-1, x[i]*x[r]); a[r, 1] = sum(i = 0..n-1, x[i] + x[r])"),
        8 * N * N,
        6 * N);
  }

  @Test
  void aSumThatReadsTheStoreComesAfterIt() {
    check(
        rows("a[r, 0] = sum(i = 0..n-1, x[i]*x[r]); a[r, 1] = sum(i = 0..n-1, a[r, 0])"),
        4.0 * N * N * (1 + N),
        4.0 * N * (1 + N));
  }

  @Test
  void eachSumSeesItsOwnStateOfAnArray() {
    Model model =
        Code.of(
            N,
            x -> {
              double[] state = x.clone();
              double before = 0;
              for (double entry : state) {
                before += entry;
              }
              state[7] += before;
              double after = 0;
              for (double entry : state) {
                after += entry;
              }
              return before + after;
            });
    check(model, 6 * N, 3);
  }
}
