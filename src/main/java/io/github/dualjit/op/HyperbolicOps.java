package io.github.dualjit.op;

import static io.github.dualjit.op.Entry.function;
import static io.github.dualjit.op.Ops.add;
import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.helper;
import static io.github.dualjit.op.Rule.number;

import io.github.dualjit.math.Hyperbolic;
import io.github.dualjit.math.block.Tanh;

/** The hyperbolic functions and their inverses. */
final class HyperbolicOps {
  private HyperbolicOps() {}

  static void define() {
    add(function("sinh", 1).calls(Math.class, "sinh").slopes(call("cosh", X)).curvatures(RESULT));
    add(function("cosh", 1).calls(Math.class, "cosh").slopes(call("sinh", X)).curvatures(RESULT));
    Rule decay = call("exp", X.abs().times(-2));
    Rule sechSquared = decay.times(4).over(ONE.plus(decay.times(decay.plus(number(2)))));
    add(
        function("tanh", 1)
            .calls(Math.class, "tanh")
            .slopes(ONE.over(call("cosh", X)).square())
            .carefully(sechSquared)
            .curvatures(RESULT.times(-2).times(sechSquared))
            .inLoops(Tanh.class));

    // The reciprocals of x keep these curvatures in range, and right at infinity.
    Rule asinhSlope = ONE.over(call("hypot", X, ONE));
    add(
        function("asinh", 1)
            .calls(Hyperbolic.class, "asinh")
            .slopes(asinhSlope)
            .curvatures(asinhSlope.over(X.plus(ONE.over(X))).negate())
            .decaying(X, 1, 2));
    Rule acoshSlope = helper(Hyperbolic.class, "acoshSlope", X);
    add(
        function("acosh", 1)
            .calls(Hyperbolic.class, "acosh")
            .slopes(ONE.over(call("sqrt", X.minus(ONE)).times(call("sqrt", X.plus(ONE)))))
            .carefully(acoshSlope)
            .curvatures(acoshSlope.over(X.minus(ONE).times(ONE.plus(ONE.over(X)))).negate())
            .decaying(X, 1, 2));
    Rule atanhSlope = ONE.over(ONE.minus(X).times(ONE.plus(X)));
    add(
        function("atanh", 1)
            .calls(Hyperbolic.class, "atanh")
            .slopes(atanhSlope)
            .curvatures(X.times(2).times(atanhSlope.square()))
            .checkingDomain());
  }
}
