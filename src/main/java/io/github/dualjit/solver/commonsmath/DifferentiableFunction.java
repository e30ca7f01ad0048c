package io.github.dualjit.solver.commonsmath;

import io.github.dualjit.solver.shared.Univariate;
import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;
import org.apache.commons.math3.analysis.differentiation.UnivariateDifferentiableFunction;

/** A function of one variable that composes with the library's own derivatives. */
record DifferentiableFunction(Univariate function) implements UnivariateDifferentiableFunction {
  @Override
  public double value(double x) {
    return function.value(x);
  }

  @Override
  public DerivativeStructure value(DerivativeStructure x) {
    return x.compose(function.derivatives(x.getValue(), x.getOrder()));
  }
}
