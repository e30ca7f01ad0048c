package io.github.dualjit.expr;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.Jit;
import io.github.dualjit.solver.hipparchus.HipparchusAdapter;
import io.github.dualjit.text.Formula;
import java.util.Map;
import org.hipparchus.analysis.differentiation.DSFactory;
import org.hipparchus.analysis.differentiation.DerivativeStructure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A structured derivative has no term where the written-out one has none. */
class StructuralZeroTest {
  private static final Jit JIT = Jit.standard();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sum(i = 0..1, sqrt(x[i]))                                              | 0.5 | -0.25
          sum(i = 0..1, sqrt(x[i]*x[i] + x[i]*3))                                | 1.25 | -0.28125
          sum(i = 0..1, sqrt(sum(j = i..i, x[j])))                               | 0.5 | -0.25
          sum(i = 0..1, sqrt(sum(j = 1..i, x[0])))                               | 0.5 | -0.25
          sum(i = 0..1, sqrt(i*x[0]))                                            | 0.5 | -0.25
          sum(i = 0..1, sqrt(where(i > 0, x[i-1], 0)))                           | 0.5 | -0.25
          sum(i = 0..1, sqrt(where(i > 0, x[i-1]^2, 0))*cos(i - 1))              | 1 | 0
          sum(i = 0..1, sqrt(where(i > 0, x[0]*x[i-1]^0, 0)))                    | 0.5 | -0.25
          prod(i = 0..1, i + sqrt(x[i]))                                         | 0.5 | -0.25
          for i = 0..1; v = x[i]; h[i] = v; end; sqrt(h[0]) + sqrt(h[1])         | 0.5 | -0.25
          h[0] = 0; h[1] = x[0]; sum(i = 0..1, sqrt(h[i]))                       | 0.5 | -0.25
          h[0] = 0; h[1] = 0; for i = 0..1; h[i] += x[i]; end; sqrt(h[0]) + sqrt(h[1]) | 0.5 | -0.25
          f(u) = sqrt(u); sum(i = 0..1, f(x[i]))                                 | 0.5 | -0.25
          f(k) = x[k]; sum(i = 0..1, sqrt(f(i)))                                 | 0.5 | -0.25
          function f(u); v = 4*u; v; 1; end; for i = 0..1; h[i], c = f(x[i]); end; sqrt(h[0]) + sqrt(h[1]) | 1 | -0.5
          f(u, k) = u^k; sum(i = 0..2, f(x[0] - 1, i))                           | 1 | 2
          """)
  void anAbsentPartialHidesAnInfiniteSlope(String text, double slope, double curvature) {
    Model model = Formula.parse("var x[2]; " + text);
    Variable by = model.variables().get(0);
    double[] x = {1, 0};
    assertEquals(slope, JIT.value(model.derivative(by)).evaluate(x), 1e-15);
    assertEquals(curvature, JIT.value(model.derivative(by).derivative(by)).evaluate(x), 1e-15);
  }

  @ParameterizedTest
  @CsvSource({"i", "k[i]", "p[i]"})
  void aPolynomialHasAllItsDerivativesAtZero(String power) {
    Model model =
        Formula.parse("var x; index k[n]; param p[n]; sum(i = 0..n-1, (i + 1)*x^" + power + ")")
            .withData(Map.of("k", new int[] {0, 1, 2}, "p", new double[] {0, 1, 2}));
    double[] taylor = {1, 2, 6, 0, 0, 0};
    for (int order = 0; order < 4; order++) {
      double[] slope = new double[1];
      double[] curvature = new double[1];
      double value = JIT.hessian(model).evaluate(new double[1], slope, curvature);
      assertArrayEquals(
          new double[] {taylor[order], taylor[order + 1], taylor[order + 2]},
          new double[] {value, slope[0], curvature[0]},
          1e-15);
      model = model.derivative(model.variables().get(0));
    }
  }

  @Test
  void aZeroExponentThatVariesKeepsItsMixedDerivative() {
    Model model = Formula.parse("var x, y; x^y");
    Model mixed = model.derivative(model.variables().get(0)).derivative(model.variables().get(1));
    assertEquals(0.5, JIT.value(mixed).evaluate(new double[] {2, 0}));
  }

  @Test
  void hipparchusGetsEveryOrderOfAPolynomialAtZero() {
    Model model = Formula.parse("var x; sum(i = 0..2, (i + 1)*x^i)");
    DerivativeStructure zero = new DSFactory(1, 4).variable(0, 0);
    assertArrayEquals(
        new double[] {1, 2, 6, 0, 0},
        HipparchusAdapter.of(model).univariate().value(zero).getAllDerivatives());
  }
}
