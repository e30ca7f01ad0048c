package io.github.dualjit.solver.hipparchus;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Model;
import io.github.dualjit.solver.shared.Structured;
import io.github.dualjit.text.Formula;
import java.util.List;
import java.util.Map;
import org.hipparchus.analysis.ParametricUnivariateFunction;
import org.hipparchus.analysis.differentiation.DSFactory;
import org.hipparchus.ode.ODEJacobiansProvider;
import org.hipparchus.optim.nonlinear.vector.constrained.SQPOptimizerS;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresBuilder;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StructuredModelsTest {
  private static HipparchusAdapter adapt(String text) {
    return HipparchusAdapter.of(Structured.of(text));
  }

  private static double[] solve(LeastSquaresBuilder problem) {
    return new LevenbergMarquardtOptimizer().optimize(problem.build()).getPoint().toArray();
  }

  @Test
  void fitsTheOutputsOfALoop() {
    HipparchusAdapter line = adapt("var c[2]; for i = 0..9; c[0] + c[1]*i - one*(2 + 3*i); end");
    assertArrayEquals(new double[] {2, 3}, solve(line.leastSquares(0, 0)), 1e-12);
  }

  @Test
  void fitsColumnsThatAreVariablesOrParameters() {
    HipparchusAdapter line =
        adapt("var t, c[2]; param y, k; k*one*(c[0] + c[1]*t) - y").withParameters(2);
    Map<String, double[]> rows = Map.of("t", new double[] {0, 1, 2}, "y", new double[] {4, 10, 16});
    assertArrayEquals(new double[] {2, 3}, solve(line.leastSquares(rows, 0, 0)), 1e-12);
    assertArrayEquals(new double[] {2, 3}, solve(line.reducedLeastSquares(rows, 0, 0)), 1e-12);
  }

  @Test
  void aColumnMayBeOneEntryOfAnArray() {
    Model model = Formula.parse("var c[2]; param k; c[0]*c[1] - k").withData(Map.of("k", 6));
    Map<String, double[]> rows = Map.of("c[0]", new double[] {2, 2});
    assertArrayEquals(
        new double[] {3}, solve(HipparchusAdapter.of(model).leastSquares(rows, 0)), 1e-12);
  }

  @Test
  void givesAnObjectiveAndItsGradient() {
    HipparchusAdapter f = adapt("var x[2]; one*x[0]^2*x[1]");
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
            .value(new DSFactory(1, 4).variable(0, 2))
            .getAllDerivatives(),
        1e-9);
  }

  @Test
  void equationsHaveTheirJacobians() {
    ODEJacobiansProvider ode =
        adapt("param g, t, k; var y[2]; for i = 0..1; one*k*t*y[1-i] + g*i; end")
            .withParameters(10, 3)
            .ode("t");
    double[] y = {5, 7};
    double[] rates = ode.computeDerivatives(4, y);
    assertArrayEquals(new double[] {84, 70}, rates);
    assertArrayEquals(new double[][] {{0, 12}, {12, 0}}, ode.computeMainStateJacobian(4, y, rates));
    assertArrayEquals(new double[] {28, 20}, ode.computeParameterJacobian(4, y, rates, "k"));
    assertArrayEquals(new double[] {0, 1}, ode.computeParameterJacobian(4, y, rates, "g"));
  }

  @Test
  void constraintsMayComeFromALoop() {
    HipparchusAdapter problem =
        adapt(
            """
            var x[3]
            sum(i = 0..2, x[i]^2)
            x[0] + x[1] + x[2] - 3*one
            for i = 0..1
              x[i] - 2*i
            end
            """);
    HipparchusAdapter plain =
        HipparchusAdapter.of(Formula.parse("x^2 + y^2 + z^2; x + y + z - 3; x; y - 2"));
    double[] start = {3, 3, 3};
    var found = new SQPOptimizerS().optimize(problem.sqp(1, start));
    var expected = new SQPOptimizerS().optimize(plain.sqp(1, start));
    assertEquals(4.5, found.getValue(), 1e-7);
    // The optimizer stops 1e-5 short of (0.5, 2, 0.5), so the point is held to the plain model's.
    assertArrayEquals(expected.getX().toArray(), found.getX().toArray(), 1e-10);
  }

  @Test
  void aModelWithoutDeclarationsKeepsItsBoundParameters() {
    Model model =
        Formula.parse("f(z) = k*z^2; a*f(t)").parameterize("k", "t").withData(Map.of("k", 2));
    assertArrayEquals(new double[] {18}, HipparchusAdapter.of(model).curve("t").gradient(3, 5));
  }

  @Test
  void refusalsSayWhatToDo() {
    HipparchusAdapter unbound = HipparchusAdapter.of(Structured.unbound("var x; one*x"));
    for (Executable use :
        List.<Executable>of(unbound::objective, unbound::ode, () -> unbound.curve("x"))) {
      assertEquals(
          "unbound data n, ones: adapt the model that Model.withData returns",
          assertThrows(IllegalStateException.class, use).getMessage());
    }
    Executable several =
        () -> adapt("var a, t; a*t; a*one").leastSquares(Map.of("t", new double[2]), 1);
    assertTrue(
        assertThrows(IllegalArgumentException.class, several)
            .getMessage()
            .contains("loop over the rows"));
  }
}
