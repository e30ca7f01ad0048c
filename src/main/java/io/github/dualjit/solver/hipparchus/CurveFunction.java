package io.github.dualjit.solver.hipparchus;

import io.github.dualjit.solver.shared.Curve;
import org.hipparchus.analysis.ParametricUnivariateFunction;

/** A curve as the fitters take it. */
record CurveFunction(Curve curve) implements ParametricUnivariateFunction {
  static ParametricUnivariateFunction of(Curve curve) {
    return new CurveFunction(curve);
  }

  @Override
  public double value(double x, double... coefficients) {
    return curve.value(x, coefficients);
  }

  @Override
  public double[] gradient(double x, double... coefficients) {
    return curve.gradient(x, coefficients);
  }
}
