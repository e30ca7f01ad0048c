package io.github.dualjit.solver.hipparchus;

import io.github.dualjit.solver.shared.Ode;
import java.util.List;
import org.hipparchus.exception.MathIllegalArgumentException;
import org.hipparchus.ode.LocalizedODEFormats;
import org.hipparchus.ode.ODEJacobiansProvider;

/** A right-hand side as the integrators take it. They keep each array as a stage of the step. */
record Equations(Ode ode) implements ODEJacobiansProvider {
  /** Returns the interface, so that verifying the adapter does not load {@code hipparchus-ode}. */
  static ODEJacobiansProvider of(Ode ode) {
    return new Equations(ode);
  }

  @Override
  public int getDimension() {
    return ode.dimension();
  }

  @Override
  public double[] computeDerivatives(double t, double[] y) {
    double[] rates = new double[getDimension()];
    ode.rates(t, y, rates);
    return rates;
  }

  @Override
  public double[][] computeMainStateJacobian(double t, double[] y, double[] yDot) {
    ode.requireRoomForJacobian();
    double[][] jacobian = new double[getDimension()][getDimension()];
    ode.stateJacobian(t, y, jacobian);
    return jacobian;
  }

  @Override
  public List<String> getParametersNames() {
    return ode.parameterNames();
  }

  @Override
  public boolean isSupported(String name) {
    return ode.parameterNames().contains(name);
  }

  @Override
  public double[] computeParameterJacobian(double t, double[] y, double[] yDot, String name) {
    int parameter = ode.parameterNames().indexOf(name);
    if (parameter < 0) {
      throw new MathIllegalArgumentException(LocalizedODEFormats.UNKNOWN_PARAMETER, name);
    }
    double[] column = new double[getDimension()];
    ode.parameterJacobian(t, y, parameter, column);
    return column;
  }
}
