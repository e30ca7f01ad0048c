package io.github.dualjit.op;

import static io.github.dualjit.op.Entry.function;
import static io.github.dualjit.op.Ops.add;
import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.helper;
import static io.github.dualjit.op.Rule.number;

import io.github.dualjit.math.Exponentials;
import io.github.dualjit.math.block.Exp;
import io.github.dualjit.math.block.Expm1;
import io.github.dualjit.math.block.Log;
import io.github.dualjit.math.block.Log1p;

/** Exponentials and logarithms. */
final class ExponentialOps {
  private ExponentialOps() {}

  static void define() {
    add(
        function("exp", 1)
            .calls(Math.class, "exp")
            .slopes(RESULT)
            .neverNegative()
            .inLoops(Exp.class));
    add(
        function("exp2", 1)
            .calls(Exponentials.class, "exp2")
            .slopes(RESULT.times(Exponentials.LN2))
            .carefully(timesExp2(Exponentials.LN2))
            .curvatures(timesExp2(Exponentials.LN2 * Exponentials.LN2)));
    add(
        function("exp10", 1)
            .calls(Exponentials.class, "exp10")
            .slopes(RESULT.times(Exponentials.LN10))
            .curvatures(RESULT.times(Exponentials.LN10 * Exponentials.LN10)));
    Rule exp = call("exp", X);
    add(
        function("expm1", 1)
            .calls(Math.class, "expm1")
            .slopes(exp)
            .curvatures(exp)
            .inLoops(Expm1.class));

    // The absolute value gives -0.0 the same limits as +0.0.
    Rule inverse = ONE.over(X.abs());
    add(
        function("log", 1, "ln")
            .calls(Math.class, "log")
            .slopes(ONE.over(X))
            .carefully(inverse)
            .curvatures(inverse.square().negate())
            .relativeTo(inverse, reduced(1))
            .decaying(X, 1, 1)
            .checkingDomain()
            .inLoops(Log.class));
    add(logarithm("log2", Exponentials.class, Exponentials.LOG2_E));
    add(logarithm("log10", Math.class, Exponentials.LOG10_E));
    Rule shifted = ONE.over(ONE.plus(X));
    add(
        function("log1p", 1)
            .calls(Math.class, "log1p")
            .slopes(shifted)
            .curvatures(shifted.square().negate())
            .relativeTo(shifted, reduced(1))
            .decaying(X, 1, 1)
            .checkingDomain()
            .inLoops(Log1p.class));
  }

  private static Rule timesExp2(double factor) {
    return helper(Exponentials.class, "timesExp2", number(factor), X, RESULT);
  }

  private static Entry logarithm(String name, Class<?> owner, double logOfE) {
    Rule slope = number(logOfE).over(X.abs());
    return function(name, 1)
        .calls(owner, name)
        .slopes(number(logOfE).over(X))
        .carefully(slope)
        .curvatures(slope.over(X.abs()).negate())
        .relativeTo(ONE.over(X.abs()), reduced(logOfE))
        .decaying(X, 1, 1)
        .checkingDomain();
  }

  private static Entry reduced(double logOfE) {
    return Entry.internal("log", 1).slopes(number(logOfE)).curvatures(number(-logOfE));
  }
}
