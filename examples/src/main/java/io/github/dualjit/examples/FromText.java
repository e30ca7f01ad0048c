package io.github.dualjit.examples;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.text.Formula;

/** A model from formula text, with a parameter that changes without compiling again. */
public final class FromText {
  private FromText() {}

  public static void main(String[] args) {
    Model rosenbrock = Formula.parse("(1 - x)^2 + b*(y - x^2)^2").parameterize("b");
    GradientKernel f = Jit.standard().gradient(rosenbrock);

    double[] point = {-1.2, 1};
    double[] gradient = new double[2];
    Check.near("value", f.withParameters(100).evaluate(point, gradient), 24.2, 1e-12);
    Check.near("d/dx", gradient[0], -215.6, 1e-12);
    Check.near("d/dy", gradient[1], -88, 1e-12);
    Check.near("value for b = 0", f.withParameters(0).evaluate(point, gradient), 4.84, 1e-12);
  }
}
