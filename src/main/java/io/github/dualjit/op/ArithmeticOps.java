package io.github.dualjit.op;

import static io.github.dualjit.op.Entry.function;
import static io.github.dualjit.op.Ops.add;
import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.PARTIAL;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.Y;
import static io.github.dualjit.op.Rule.ZERO;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.helper;
import static io.github.dualjit.op.Rule.number;
import static io.github.dualjit.op.Rule.where;

import io.github.dualjit.math.Exponentials;
import io.github.dualjit.math.Fused;
import io.github.dualjit.math.Powers;
import io.github.dualjit.math.Reuse;
import io.github.dualjit.math.Roots;
import io.github.dualjit.math.block.Pow;

/** Powers, roots and the other arithmetic that has no operator. */
final class ArithmeticOps {
  private ArithmeticOps() {}

  static Entry pow() {
    Rule log = call("log", X);
    Rule byExponent = RESULT.times(log);
    return function("pow", 2, "power")
        .calls(Math.class, "pow")
        .slopes(Y.times(call("pow", X, Y.minus(ONE))), call("xlogy", RESULT, X))
        .carefully(ofPower("slopeByBase"), unlessExtreme(byExponent, "extremeSlopeByExponent"))
        .curvatures(
            ofPower("curvatureByBase"),
            ofPower("mixedCurvature"),
            unlessExtreme(byExponent.times(log), "extremeCurvatureByExponent"))
        .decaying(X, 2, 4)
        .hidingNaN()
        .inLoops(Pow.class);
  }

  private static Rule ofPower(String method) {
    return helper(Powers.class, method, X, Y, RESULT);
  }

  // The logarithm stays outside the helpers, so that it is shared, and folded for a constant base.
  private static Rule unlessExtreme(Rule usual, String method) {
    return helper(Reuse.class, "orElse", RESULT, usual, ofPower(method));
  }

  static void define() {
    // The absolute values give -0.0 the same limits as +0.0.
    Rule sqrtSlope = number(0.5).over(RESULT.abs());
    add(
        function("sqrt", 1)
            .is(Instruction.SQRT)
            .slopes(number(0.5).over(RESULT))
            .carefully(sqrtSlope)
            .curvatures(sqrtSlope.times(-0.5).over(X.abs()))
            .decaying(X, 0.5, 1.5));
    Rule cbrtSlope = helper(Roots.class, "cbrtSlope", X, RESULT);
    add(
        function("cbrt", 1)
            .calls(Math.class, "cbrt")
            .slopes(ONE.over(RESULT.square().times(3)))
            .carefully(cbrtSlope)
            .curvatures(cbrtSlope.times(-2.0 / 3).over(X))
            .decaying(X, 0.5, 5.0 / 3));
    Rule atOrigin = call("==", RESULT, ZERO);
    add(
        function("hypot", 2)
            .calls(Roots.class, "hypot")
            .slopes(where(atOrigin, ZERO, X.over(RESULT)), where(atOrigin, ZERO, Y.over(RESULT)))
            .carefully(
                helper(Roots.class, "hypotSlope", X, Y, RESULT),
                helper(Roots.class, "hypotSlope", Y, X, RESULT))
            .curvatures(
                helper(Roots.class, "hypotCurvature", X, Y, RESULT),
                helper(Roots.class, "hypotMixedCurvature", X, Y, RESULT),
                helper(Roots.class, "hypotCurvature", Y, X, RESULT))
            .decaying(RESULT, 0, 1)
            .hidingNaN());
    add(
        function("fma", 3)
            .calls(Fused.class, "fma")
            .slopes(Y, X, ONE)
            .curvatures(null, ONE, null, null, null, null)
            .inSinglePrecision(Fused.class, "fmaSingle"));
    add(
        function("ldexp", 2)
            .calls(Exponentials.class, "ldexp")
            .slopes(call("ldexp", ONE, Y), null)
            .scales(call("ldexp", PARTIAL, Y))
            .checkingDomain());
  }
}
