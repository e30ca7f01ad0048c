package io.github.dualjit.solver.commonsmath;

import io.github.dualjit.solver.shared.Ode;
import java.util.Collection;
import org.apache.commons.math3.ode.UnknownParameterException;

/** A right-hand side as the integrators take it. */
record Equations(Ode ode) implements OdeJacobiansProvider {
  @Override
  public int getDimension() {
    return ode.dimension();
  }

  @Override
  public void computeDerivatives(double t, double[] y, double[] yDot) {
    ode.rates(t, y, yDot);
  }

  @Override
  public void computeMainStateJacobian(double t, double[] y, double[] yDot, double[][] jacobian) {
    ode.stateJacobian(t, y, jacobian);
  }

  @Override
  public Collection<String> getParametersNames() {
    return ode.parameterNames();
  }

  @Override
  public boolean isSupported(String name) {
    return ode.parameterNames().contains(name);
  }

  @Override
  public void computeParameterJacobian(
      double t, double[] y, double[] yDot, String name, double[] column) {
    int parameter = ode.parameterNames().indexOf(name);
    if (parameter < 0) {
      throw new UnknownParameterException(name);
    }
    ode.parameterJacobian(t, y, parameter, column);
  }
}
