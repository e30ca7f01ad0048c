package io.github.dualjit.op;

import static io.github.dualjit.op.Entry.function;
import static io.github.dualjit.op.Ops.add;
import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.Y;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.helper;
import static io.github.dualjit.op.Rule.number;

import io.github.dualjit.math.Circular;
import io.github.dualjit.math.Sinc;
import io.github.dualjit.math.block.Cos;
import io.github.dualjit.math.block.Sin;

/** The circular functions and their inverses. */
final class CircularOps {
  private CircularOps() {}

  static void define() {
    add(
        function("sin", 1)
            .calls(Math.class, "sin")
            .slopes(call("cos", X))
            .curvatures(RESULT.negate())
            .inLoops(Sin.class));
    add(
        function("cos", 1)
            .calls(Math.class, "cos")
            .slopes(call("sin", X).negate())
            .curvatures(RESULT.negate())
            .inLoops(Cos.class));
    Rule secantSquared = ONE.plus(RESULT.square());
    add(
        function("tan", 1)
            .calls(Math.class, "tan")
            .slopes(secantSquared)
            .curvatures(RESULT.times(2).times(secantSquared)));
    add(
        function("sinc", 1)
            .calls(Sinc.class, "sinc")
            .slopes(call("sincd", ONE, X))
            .curvatures(call("sincd", number(2), X)));
    add(SpecialOps.derivatives("sincd", Sinc.class));
    defineInverses();
  }

  private static void defineInverses() {
    add(arc(function("asin", 1, "arcsin").calls(Circular.class, "asin"), 1));
    add(arc(function("acos", 1, "arccos").calls(Circular.class, "acos"), -1));
    Rule slope = ONE.over(ONE.plus(X.square()));
    // Dividing by x + 1/x is multiplying by x/(1 + x^2), but holds at infinity.
    add(
        function("atan", 1, "arctan")
            .calls(Math.class, "atan")
            .slopes(slope)
            .curvatures(slope.times(-2).over(X.plus(ONE.over(X))))
            .decaying(X, 2, 3));

    // The first argument is the ordinate.
    Rule length = call("hypot", X, Y);
    Rule byOrdinate = Y.over(length).over(length);
    Rule againstAbscissa = X.over(length).over(length);
    Rule size = X.abs().plus(Y.abs());
    Rule bend = helper(Circular.class, "atan2Curvature", X, Y);
    add(
        function("atan2", 2, "arctan2")
            .calls(Math.class, "atan2")
            .slopes(byOrdinate, againstAbscissa.negate())
            .carefully(
                helper(Circular.class, "overSquares", Y, X),
                helper(Circular.class, "overSquares", X, Y).negate())
            .curvatures(bend.negate(), helper(Circular.class, "atan2MixedCurvature", X, Y), bend)
            .decaying(
                size.orInfiniteIfFaint(Y, byOrdinate).orInfiniteIfFaint(X, againstAbscissa), 2, 3));
  }

  private static Entry arc(Entry entry, double sign) {
    Rule gap = ONE.minus(X).times(ONE.plus(X));
    Rule slope = number(sign).over(call("sqrt", gap));
    return entry.slopes(slope).curvatures(X.times(slope).over(gap));
  }
}
