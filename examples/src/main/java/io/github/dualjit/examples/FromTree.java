package io.github.dualjit.examples;

import static io.github.dualjit.expr.Functions.constant;
import static io.github.dualjit.expr.Functions.square;
import static io.github.dualjit.expr.Functions.sum;
import static io.github.dualjit.expr.Functions.variable;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.GradientKernel;
import java.util.ArrayList;
import java.util.List;

/** A model built in Java: the chained Rosenbrock function of 1,000 variables. */
public final class FromTree {
  private static final int SIZE = 1_000;

  private FromTree() {}

  public static void main(String[] args) {
    List<Expr> terms = new ArrayList<>();
    for (int i = 0; i + 1 < SIZE; i++) {
      Variable x = variable("x" + i);
      Variable next = variable("x" + (i + 1));
      terms.add(square(constant(1).minus(x)).plus(square(next.minus(square(x))).times(100)));
    }
    GradientKernel f = Jit.standard().gradient(Model.of(sum(terms)));

    double[] gradient = new double[SIZE];
    Check.near("value at the origin", f.evaluate(new double[SIZE], gradient), SIZE - 1, 0);
    Check.near("first partial", gradient[0], -2, 0);
    Check.near("last partial", gradient[SIZE - 1], 0, 0);
  }
}
