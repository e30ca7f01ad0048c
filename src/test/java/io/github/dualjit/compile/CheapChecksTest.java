package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The checks that look at less than every derivative still find each that needs its mask. */
class CheapChecksTest {
  private static Model rosenbrock(int n) {
    return Formula.parse("sum(i = 0.." + (n - 2) + ", 100*(x[i+1] - x[i]^2)^2 + (1 - x[i])^2)");
  }

  @ParameterizedTest
  @ValueSource(ints = {10, 300})
  void aSumOfSquaresIsCheckedByItsValue(int n) {
    assertEquals(1, Compiler.report(Settings.STANDARD, rosenbrock(n), Goal.GRADIENT).checks());
    GradientKernel f = Jit.standard().gradient(rosenbrock(n));
    double[] x = new double[n];
    double[] gradient = new double[n];
    x[4] = 0x1p100;
    f.evaluate(x, gradient);
    assertEquals(400 * 0x1p300, gradient[4]);
    assertEquals(-200 * 0x1p200, gradient[5]);

    // The slope of x[3]^2 is a zero partial, which an infinite factor must not turn into NaN.
    x[4] = Double.POSITIVE_INFINITY;
    f.evaluate(x, gradient);
    assertEquals(-2, gradient[3]);
  }

  @Test
  void witnessesThatAreOnlyHugeLeaveTheDerivativesAsTheyWere() {
    Jit reverse = Jit.standard().with(Strategy.REVERSE);
    GradientKernel f = reverse.gradient(rosenbrock(10));
    double[] x = new double[10];
    Arrays.setAll(x, i -> 1e30 * Math.sin(i + 1));
    double[] masked = new double[10];
    double[] unmasked = new double[10];
    f.evaluate(x, masked);
    reverse.with(NanMode.UNMASKED).gradient(rosenbrock(10)).evaluate(x, unmasked);
    assertArrayEquals(unmasked, masked);
  }

  @ParameterizedTest
  @EnumSource(Backend.class)
  void aFoldedCheckLeavesTheValueAsWritten(Backend backend) {
    Model model = Formula.parse("var x[n]; index n; -sum(i = 0..n-2, -sqrt(x[i]^2 + x[i+1]^2))");
    String routine = Compiler.report(Settings.STANDARD, model, Goal.GRADIENT).routine();
    assertTrue(routine.matches("(?s).* = (v\\d+) - \\1\\n.*"), routine);
    for (int n : new int[] {4, 3000}) {
      GradientKernel f = Jit.standard().with(backend).gradient(model).withData(Map.of("n", n));
      double[] x = new double[n];
      double[] gradient = new double[n];
      double[] expected = new double[n];
      assertEquals(0.0, f.evaluate(x, gradient));
      assertArrayEquals(expected, gradient);

      x[n - 1] = -3;
      expected[n - 1] = -1;
      assertEquals(3, f.evaluate(x, gradient));
      assertArrayEquals(expected, gradient, 1e-15);

      x[0] = Double.NaN;
      expected[0] = Double.NaN;
      assertEquals(Double.NaN, f.evaluate(x, gradient));
      assertArrayEquals(expected, gradient, 1e-15);
    }
  }
}
