package io.github.dualjit.solver.commonsmath;

import io.github.dualjit.solver.shared.Curve;
import org.apache.commons.math3.analysis.ParametricUnivariateFunction;

/** A curve as the fitters take it. */
record CurveFunction(Curve curve) implements ParametricUnivariateFunction {
  @Override
  public double value(double x, double... coefficients) {
    return curve.value(x, coefficients);
  }

  @Override
  public double[] gradient(double x, double... coefficients) {
    return curve.gradient(x, coefficients);
  }
}
