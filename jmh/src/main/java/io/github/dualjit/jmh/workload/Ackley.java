package io.github.dualjit.jmh.workload;

import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import org.hipparchus.CalculusFieldElement;

/** Two long sums inside an outer function. */
final class Ackley extends PointProgram {
  private static final int N = 1000;

  Ackley(double target) {
    super("ackley-grad-" + N, Shape.GRADIENT, N, target);
  }

  @Override
  Model model() {
    return Formula.parse(
        "-20*exp(-0.2*sqrt(sum(i = 0..999, x[i]^2)/1000))"
            + " - exp(sum(i = 0..999, cos(2*pi*x[i]))/1000) + 20 + e");
  }

  @Override
  double byHand(double[] x, double[] gradient, double[] unused) {
    double squares = 0;
    double cosines = 0;
    for (int i = 0; i < N; i++) {
      double angle = 2 * Math.PI * x[i];
      squares += x[i] * x[i];
      cosines += Math.cos(angle);
      gradient[i] = Math.sin(angle);
    }
    double radius = Math.sqrt(squares / N);
    double well = Math.exp(-0.2 * radius);
    double ripple = Math.exp(cosines / N);
    double byX = 4 * well / (N * radius);
    double bySine = 2 * Math.PI * ripple / N;
    for (int i = 0; i < N; i++) {
      gradient[i] = byX * x[i] + bySine * gradient[i];
    }
    return -20 * well - ripple + 20 + Math.E;
  }

  @Override
  <T extends CalculusFieldElement<T>> void onFields(T[] x, T[] outputs) {
    T squares = x[0].square();
    T cosines = x[0].multiply(2 * Math.PI).cos();
    for (int i = 1; i < N; i++) {
      squares = HipparchusCalls.accumulate(squares, x[i].square());
      cosines = HipparchusCalls.accumulate(cosines, x[i].multiply(2 * Math.PI).cos());
    }
    T well = squares.divide(N).sqrt().multiply(-0.2).exp();
    outputs[0] = well.multiply(-20).subtract(cosines.divide(N).exp()).add(20 + Math.E);
  }
}
