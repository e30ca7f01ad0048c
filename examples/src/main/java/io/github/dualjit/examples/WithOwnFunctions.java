package io.github.dualjit.examples;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.text.Formula;

/** A model that calls Java code and looks up a table. */
public final class WithOwnFunctions {
  private WithOwnFunctions() {}

  public static void main(String[] args) {
    UserFunction density =
        UserFunction.of(
            "density", h -> 1.2 * Math.exp(-h / 8_000), h -> -1.2 / 8_000 * Math.exp(-h / 8_000));
    UserFunction drag =
        UserFunction.linearTable("drag", new double[] {0, 200, 400}, new double[] {0.3, 0.3, 0.5});
    Model force = Formula.parser().with(density).with(drag).parse("density(h)*drag(v)*v^2/2");

    double[] gradient = new double[2];
    double value = Jit.standard().gradient(force).evaluate(new double[] {0, 300}, gradient);

    Check.near("force", value, 21_600, 1e-9);
    Check.near("d/dh", gradient[0], -2.7, 1e-12);
    Check.near("d/dv", gradient[1], 198, 1e-9);
  }
}
