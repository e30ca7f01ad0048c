package io.github.dualjit.solver.commonsmath;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.solver.shared.Structured;
import java.util.Map;
import org.apache.commons.math3.analysis.ParametricUnivariateFunction;
import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StructuredModelsTest {
  private static CommonsMathAdapter adapt(String text) {
    return CommonsMathAdapter.of(Structured.of(text));
  }

  private static double[] solve(LeastSquaresBuilder problem) {
    return new LevenbergMarquardtOptimizer().optimize(problem.build()).getPoint().toArray();
  }

  @Test
  void fitsTheOutputsOfALoop() {
    CommonsMathAdapter line = adapt("var c[2]; for i = 0..9; c[0] + c[1]*i - one*(2 + 3*i); end");
    assertArrayEquals(new double[] {2, 3}, solve(line.leastSquares(0, 0)), 1e-12);
  }

  @Test
  void fitsColumnsThatAreVariablesOrParameters() {
    CommonsMathAdapter line =
        adapt("var t, c[2]; param y, k; k*one*(c[0] + c[1]*t) - y").withParameters(2);
    Map<String, double[]> rows = Map.of("t", new double[] {0, 1, 2}, "y", new double[] {4, 10, 16});
    assertArrayEquals(new double[] {2, 3}, solve(line.leastSquares(rows, 0, 0)), 1e-12);
    assertArrayEquals(new double[] {2, 3}, solve(line.reducedLeastSquares(rows, 0, 0)), 1e-12);
  }

  @Test
  void givesAnObjectiveAndItsGradient() {
    CommonsMathAdapter f = adapt("var x[2]; one*x[0]^2*x[1]");
    double[] x = {3, 2};
    assertEquals(18, f.objective().getObjectiveFunction().value(x));
    assertArrayEquals(new double[] {12, 9}, f.gradient().getObjectiveFunctionGradient().value(x));
  }

  @ParameterizedTest
  @ValueSource(strings = {"var t, c[2]", "param t; var c[2]", "var c[2], t"})
  void theAbscissaMayStandAnywhere(String declarations) {
    ParametricUnivariateFunction curve = adapt(declarations + "; one*c[0]*t^2 + c[1]").curve("t");
    assertEquals(23, curve.value(3, 2, 5));
    assertArrayEquals(new double[] {9, 1}, curve.gradient(3, 2, 5));
  }

  @Test
  void aUnivariateFunctionHasEveryOrder() {
    assertArrayEquals(
        new double[] {16, 32, 48, 48, 24},
        adapt("var x; one*x^4")
            .univariate()
            .value(new DerivativeStructure(1, 4, 0, 2))
            .getAllDerivatives(),
        1e-9);
  }

  @Test
  void equationsHaveTheirJacobians() {
    OdeJacobiansProvider ode =
        adapt("param k; var t, y[2]; for i = 0..1; one*k*t*y[1-i]; end").withParameters(3).ode("t");
    double[] y = {5, 7};
    double[] rates = new double[2];
    double[][] byState = new double[2][2];
    double[] byParameter = new double[2];
    ode.computeDerivatives(4, y, rates);
    ode.computeMainStateJacobian(4, y, rates, byState);
    ode.computeParameterJacobian(4, y, rates, "k", byParameter);
    assertArrayEquals(new double[] {84, 60}, rates);
    assertArrayEquals(new double[][] {{0, 12}, {12, 0}}, byState);
    assertArrayEquals(new double[] {28, 20}, byParameter);
  }
}
