package io.github.dualjit.solver.commonsmath;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.dualjit.text.Formula;
import org.apache.commons.math3.ode.ExpandableStatefulODE;
import org.apache.commons.math3.ode.JacobianMatrices;
import org.apache.commons.math3.ode.UnknownParameterException;
import org.apache.commons.math3.ode.nonstiff.DormandPrince853Integrator;
import org.junit.jupiter.api.Test;

class OdeTest {
  @Test
  void integratesAGaussianWithItsSensitivities() {
    OdeJacobiansProvider ode =
        CommonsMathAdapter.of(Formula.parse("-2*k*t*y").parameterize("k"))
            .withParameters(0.5)
            .ode("t");
    ExpandableStatefulODE system = new ExpandableStatefulODE(ode);
    system.setTime(0);
    system.setPrimaryState(new double[] {3});
    JacobianMatrices variations = new JacobianMatrices(ode, "k");
    variations.addParameterJacobianProvider(ode);
    variations.registerVariationalEquations(system);

    new DormandPrince853Integrator(0, 1, 1e-12, 1e-12).integrate(system, 2);

    double[][] byStart = new double[1][1];
    double[] byK = new double[1];
    variations.getCurrentMainSetJacobian(byStart);
    variations.getCurrentParameterJacobian("k", byK);
    assertEquals(3 * Math.exp(-2), system.getPrimaryState()[0], 1e-10);
    assertEquals(Math.exp(-2), byStart[0][0], 1e-9);
    assertEquals(-12 * Math.exp(-2), byK[0], 1e-9);
  }

  @Test
  void theSolversReusedArraysAreWrittenInFull() {
    OdeJacobiansProvider ode =
        CommonsMathAdapter.of(Formula.parse("k*y; 1 - x").parameterize("k"))
            .withParameters(3)
            .ode();
    double[] y = {5, 7};
    double[] column = {9, 9};
    double[][] jacobian = {{9, 9}, {9, 9}};

    ode.computeMainStateJacobian(0, y, new double[2], jacobian);
    ode.computeParameterJacobian(0, y, new double[2], "k", column);

    assertArrayEquals(new double[][] {{0, 3}, {-1, 0}}, jacobian);
    assertArrayEquals(new double[] {7, 0}, column);
    assertThrows(
        UnknownParameterException.class, () -> ode.computeParameterJacobian(0, y, y, "x", column));
  }
}
