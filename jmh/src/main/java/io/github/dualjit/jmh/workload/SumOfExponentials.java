package io.github.dualjit.jmh.workload;

import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import org.hipparchus.CalculusFieldElement;

/** A sum whose cost is all in {@code exp}. */
final class SumOfExponentials extends PointProgram {
  SumOfExponentials(double target) {
    super("sumexp-grad-100", Shape.GRADIENT, 100, target);
  }

  @Override
  Model model() {
    return Formula.parse("sum(i = 0..99, exp(x[i]))");
  }

  @Override
  double byHand(double[] x, double[] gradient, double[] unused) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      double exp = Math.exp(x[i]);
      gradient[i] = exp;
      sum += exp;
    }
    return sum;
  }

  @Override
  <T extends CalculusFieldElement<T>> void onFields(T[] x, T[] outputs) {
    T sum = x[0].exp();
    for (int i = 1; i < x.length; i++) {
      sum = HipparchusCalls.accumulate(sum, x[i].exp());
    }
    outputs[0] = sum;
  }
}
