package io.github.dualjit.jmh.workload;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.analysis.differentiation.Gradient;

/** The residual of two Gaussian peaks on a decay, which several workloads share. */
final class Peaks {
  static final int UNKNOWNS = 8;
  static final String CURVE = "b1*exp(-b2*t) + b3*exp(-(t-b4)^2/b5^2) + b6*exp(-(t-b7)^2/b8^2)";

  private Peaks() {}

  static double[] coefficients() {
    return new double[] {98.8, 0.0105, 100.5, 67.5, 23.1, 72, 179, 18.4};
  }

  static Model residual() {
    return Formula.parse(CURVE + " - y").parameterize("t", "y");
  }

  static BatchKernel compile(Jit jit) {
    return jit.batch(residual(), List.of("t", "y"));
  }

  /** Returns {@code t}, evenly from 1 to 250. */
  static double[] times(int rows) {
    double[] t = new double[rows];
    Arrays.setAll(t, i -> 1 + 249.0 * i / (rows - 1));
    return t;
  }

  static double curve(double[] b, double t) {
    double first = (t - b[3]) / b[4];
    double second = (t - b[6]) / b[7];
    return b[0] * Math.exp(-b[1] * t)
        + b[2] * Math.exp(-first * first)
        + b[5] * Math.exp(-second * second);
  }

  static Gradient[] seed(double[] b) {
    Gradient[] seeded = new Gradient[b.length];
    Arrays.setAll(seeded, i -> Gradient.variable(b.length, i, b[i]));
    return seeded;
  }

  /** The curve on Hipparchus's numbers, with what no row changes worked out once. */
  static final class OnGradients {
    private final Gradient[] b;
    private final Gradient firstRate;
    private final Gradient secondRate;

    OnGradients(double[] coefficients) {
      b = seed(coefficients);
      firstRate = b[4].square().reciprocal().negate();
      secondRate = b[7].square().reciprocal().negate();
    }

    Gradient at(double t) {
      return b[0].multiply(b[1].multiply(-t).exp())
          .add(b[2].multiply(b[3].subtract(t).square().multiply(firstRate).exp()))
          .add(b[5].multiply(b[6].subtract(t).square().multiply(secondRate).exp()));
    }
  }
}
