package io.github.dualjit.solver.hipparchus;

import io.github.dualjit.solver.shared.Univariate;
import org.hipparchus.analysis.differentiation.Derivative;
import org.hipparchus.analysis.differentiation.UnivariateDifferentiableFunction;

/** A function of one variable that composes with the library's own derivatives. */
record DifferentiableFunction(Univariate function) implements UnivariateDifferentiableFunction {
  static UnivariateDifferentiableFunction of(Univariate function) {
    return new DifferentiableFunction(function);
  }

  @Override
  public double value(double x) {
    return function.value(x);
  }

  @Override
  public <T extends Derivative<T>> T value(T x) {
    return x.compose(function.derivatives(x.getValue(), x.getOrder()));
  }
}
