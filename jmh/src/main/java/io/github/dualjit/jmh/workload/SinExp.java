package io.github.dualjit.jmh.workload;

import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import org.hipparchus.CalculusFieldElement;

/** A function of one variable. */
final class SinExp extends PointProgram {
  SinExp(double target) {
    super("sinexp-deriv", Shape.GRADIENT, 1, target);
  }

  @Override
  Model model() {
    return Formula.parse("sin(x)*exp(x)/x");
  }

  @Override
  double byHand(double[] point, double[] gradient, double[] unused) {
    double x = point[0];
    double sin = Math.sin(x);
    double ratio = Math.exp(x) / x;
    double value = sin * ratio;
    gradient[0] = (Math.cos(x) + sin) * ratio - value / x;
    return value;
  }

  @Override
  <T extends CalculusFieldElement<T>> void onFields(T[] x, T[] outputs) {
    outputs[0] = x[0].sin().multiply(x[0].exp()).divide(x[0]);
  }
}
