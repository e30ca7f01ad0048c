package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.text.Formula;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Numbers that depend on data alone are computed when it is bound. */
class PrecomputationTest {
  private static final Model POISSON =
      Formula.parse(
          """
          var b; param c; param y[n], t[n]; index g[n]
          sum(i = 1..n-1, y[i]*(b + log(t[g[i]])) - exp(b*c)*t[i] - lgamma(y[i] + 1))
          """);

  private static double logLikelihood(double b, double c, double[] y, double[] t, int[] g) {
    double total = 0;
    for (int i = 1; i < y.length; i++) {
      total += y[i] * (b + Math.log(t[g[i]])) - Math.exp(b * c) * t[i];
      for (int k = 2; k <= y[i]; k++) {
        total -= Math.log(k);
      }
    }
    return total;
  }

  @Test
  void aCallIsLeftWithWhatDependsOnThePointOrOnANumberThatMayChange() {
    String routine = Compiler.report(Settings.STANDARD, POISSON, Goal.GRADIENT).routine();
    assertFalse(routine.contains("lgamma") || routine.contains("log"), routine);
    assertTrue(routine.contains("exp"), routine);
  }

  @ParameterizedTest
  @EnumSource(Backend.class)
  void eachBindingHasItsOwnTable(Backend backend) {
    GradientKernel f = Jit.standard().with(backend).gradient(POISSON);
    SplittableRandom random = new SplittableRandom(5);
    for (int n : new int[] {3000, 0, 1, 2, 70}) {
      double[] y = random.ints(n, 0, 9).asDoubleStream().toArray();
      double[] t = random.doubles(n, 0.5, 2).toArray();
      int[] g = random.ints(n, 0, Math.max(1, n)).toArray();
      double value =
          f.withData(Map.of("y", y, "t", t, "g", g, "c", 0.7))
              .evaluate(new double[] {0.3}, new double[1]);
      assertEquals(logLikelihood(0.3, 0.7, y, t, g), value, 1e-12 * n);
    }
  }
}
