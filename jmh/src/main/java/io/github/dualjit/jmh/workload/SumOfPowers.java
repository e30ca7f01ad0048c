package io.github.dualjit.jmh.workload;

import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import org.hipparchus.CalculusFieldElement;

/** A sum in which every term shares one variable, the exponent. */
final class SumOfPowers extends PointProgram {
  SumOfPowers(double target) {
    super("powsum-grad-100", Shape.GRADIENT, 100, target);
  }

  @Override
  Model model() {
    return Formula.parse("sum(i = 0..99, x[i]^x[0])");
  }

  @Override
  double byHand(double[] x, double[] gradient, double[] unused) {
    double exponent = x[0];
    double sum = 0;
    double byExponent = 0;
    for (int i = 0; i < x.length; i++) {
      double log = Math.log(x[i]);
      double power = Math.exp(exponent * log); // cheaper than Math.pow, as the log is at hand
      sum += power;
      byExponent += power * log;
      gradient[i] = exponent * power / x[i];
    }
    gradient[0] += byExponent;
    return sum;
  }

  @Override
  <T extends CalculusFieldElement<T>> void onFields(T[] x, T[] outputs) {
    T sum = x[0].pow(x[0]);
    for (int i = 1; i < x.length; i++) {
      sum = HipparchusCalls.accumulate(sum, x[i].pow(x[0]));
    }
    outputs[0] = sum;
  }
}
