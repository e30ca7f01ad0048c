package io.github.dualjit.solver.hipparchus;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.dualjit.text.Formula;
import java.util.List;
import org.hipparchus.exception.MathIllegalArgumentException;
import org.hipparchus.ode.ExpandableODE;
import org.hipparchus.ode.ODEJacobiansProvider;
import org.hipparchus.ode.ODEState;
import org.hipparchus.ode.VariationalEquation;
import org.hipparchus.ode.nonstiff.DormandPrince853Integrator;
import org.junit.jupiter.api.Test;

class OdeTest {
  @Test
  void integratesAnOscillatorWithItsSensitivities() {
    ODEJacobiansProvider ode =
        HipparchusAdapter.of(Formula.parse("v; g - w^2*x", List.of("x", "v"), List.of("g", "w")))
            .withParameters(0, 2)
            .ode();
    ExpandableODE system = new ExpandableODE(ode);
    VariationalEquation variations = new VariationalEquation(system, ode);
    ODEState start = variations.setUpInitialState(new ODEState(0, new double[] {1, 0}));

    ODEState end = new DormandPrince853Integrator(0, 1, 1e-12, 1e-12).integrate(system, start, 1);

    double cos = Math.cos(2);
    double sin = Math.sin(2);
    assertArrayEquals(new double[] {cos, -2 * sin}, end.getPrimaryState(), 1e-10);
    assertArrayEquals(new double[] {cos, sin / 2}, variations.extractMainSetJacobian(end)[0], 1e-9);
    assertEquals(-sin, variations.extractParameterJacobian(end, "w")[0], 1e-9);
    assertEquals((1 - cos) / 4, variations.extractParameterJacobian(end, "g")[0], 1e-9);
  }

  @Test
  void timeIsNeitherStateNorParameter() {
    ODEJacobiansProvider ode =
        HipparchusAdapter.of(Formula.parse("k*t*y; sqrt(t) + x").parameterize("t", "k"))
            .withParameters(3)
            .ode("t");
    double[] y = {5, 7};
    double[] kept = ode.computeDerivatives(4, y);

    assertArrayEquals(new double[] {0, 5}, ode.computeDerivatives(0, y));
    assertArrayEquals(new double[] {84, 7}, kept);
    assertArrayEquals(new double[][] {{0, 12}, {1, 0}}, ode.computeMainStateJacobian(4, y, kept));
    assertArrayEquals(new double[][] {{0, 0}, {1, 0}}, ode.computeMainStateJacobian(0, y, kept));
    assertArrayEquals(new double[] {28, 0}, ode.computeParameterJacobian(4, y, kept, "k"));
    assertFalse(ode.isSupported("t"));
    assertThrows(
        MathIllegalArgumentException.class, () -> ode.computeParameterJacobian(4, y, kept, "t"));
  }
}
