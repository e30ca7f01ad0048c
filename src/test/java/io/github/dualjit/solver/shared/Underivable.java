package io.github.dualjit.solver.shared;

import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.text.Formula;

/** Models on which compiling one order too many fails, which shows what an adapter compiles. */
public final class Underivable {
  private Underivable() {}

  public static Model squareWithoutSlope(String formula) {
    return Formula.parser().with(UserFunction.of("square2", x -> x * x)).parse(formula);
  }

  public static Model squareWithoutCurvature(String formula) {
    return Formula.parser().with(UserFunction.of("square2", x -> x * x, x -> 2 * x)).parse(formula);
  }
}
