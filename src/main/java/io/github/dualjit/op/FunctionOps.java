package io.github.dualjit.op;

import static io.github.dualjit.op.Entry.function;
import static io.github.dualjit.op.Ops.add;
import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.PARTIAL;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.Y;
import static io.github.dualjit.op.Rule.Z;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.number;

import io.github.dualjit.math.Fused;
import io.github.dualjit.math.Piecewise;
import io.github.dualjit.math.Scalars;

/** The named functions. */
final class FunctionOps {
  private FunctionOps() {}

  private static Entry jdk(String name, int arity, String... aliases) {
    return function(name, arity, aliases).calls(Math.class, name).checkingDomain();
  }

  private static Entry own(String name, int arity, String... aliases) {
    return function(name, arity, aliases).calls(Scalars.class, name).checkingDomain();
  }

  static void define() {
    Rule half = number(0.5);
    add(function("sqrt", 1).is(Instruction.SQRT).slopes(half.over(RESULT)));
    add(jdk("cbrt", 1).slopes(ONE.over(number(3).times(call("square", RESULT)))));
    add(jdk("hypot", 2).slopes(X.over(RESULT), Y.over(RESULT)).hidingNaN());
    add(
        function("fma", 3)
            .calls(Fused.class, "fma")
            .slopes(Y, X, ONE)
            .inSinglePrecision(Fused.class, "fmaSingle"));
    add(own("ldexp", 2).slopes(call("ldexp", ONE, Y), null).scales(call("ldexp", PARTIAL, Y)));
    add(function("exp", 1).calls(Math.class, "exp").slopes(RESULT));
    add(own("exp2", 1).slopes(number(Math.log(2)).times(RESULT)));
    add(own("exp10", 1).slopes(number(Math.log(10)).times(RESULT)));
    add(jdk("expm1", 1).slopes(call("exp", X)));
    add(jdk("log", 1, "ln").slopes(ONE.over(X)));
    add(own("log2", 1).slopes(number(1 / Math.log(2)).over(X)));
    add(jdk("log10", 1).slopes(number(1 / Math.log(10)).over(X)));
    add(jdk("log1p", 1).slopes(ONE.over(ONE.plus(X))));
    add(jdk("sin", 1).slopes(call("cos", X)));
    add(jdk("cos", 1).slopes(call("sin", X).negate()));
    add(jdk("tan", 1).slopes(ONE.plus(call("square", RESULT))));
    Rule gap = ONE.minus(X).times(ONE.plus(X));
    add(jdk("asin", 1, "arcsin").slopes(ONE.over(call("sqrt", gap))));
    add(jdk("acos", 1, "arccos").slopes(number(-1).over(call("sqrt", gap))));
    add(jdk("atan", 1, "arctan").slopes(ONE.over(ONE.plus(call("square", X)))));
    Rule length = call("hypot", X, Y);
    add(
        jdk("atan2", 2, "arctan2")
            .slopes(Y.over(length).over(length), X.over(length).over(length).negate()));
    add(own("sinc", 1).slopes(call("sincd", ONE, X)));
    add(own("sincd", 2).slopes(null, call("sincd", X.plus(ONE), Y)));
    add(jdk("sinh", 1).slopes(call("cosh", X)));
    add(jdk("cosh", 1).slopes(call("sinh", X)));
    add(jdk("tanh", 1).slopes(call("square", ONE.over(call("cosh", X)))));
    add(own("asinh", 1).slopes(ONE.over(call("hypot", X, ONE))));
    add(
        own("acosh", 1)
            .slopes(ONE.over(call("sqrt", X.minus(ONE)).times(call("sqrt", X.plus(ONE))))));
    add(own("atanh", 1).slopes(ONE.over(gap)));
    add(own("logistic", 1, "sigmoid").slopes(RESULT.times(call("logistic", X.negate()))));
    add(own("softplus", 1).slopes(call("logistic", X)));
    add(own("logaddexp", 2).slopes(call("logistic", X.minus(Y)), call("logistic", Y.minus(X))));
    add(own("xlogy", 2).slopes(call("log", Y), X.over(Y)));
    Rule bell = number(2 / Math.sqrt(Math.PI)).times(call("exp", call("square", X).negate()));
    add(own("erf", 1).slopes(bell));
    add(own("erfc", 1).slopes(bell.negate()));
    add(
        own("normcdf", 1)
            .slopes(
                number(1 / Math.sqrt(2 * Math.PI))
                    .times(call("exp", number(-0.5).times(call("square", X))))));
    add(own("gamma", 1).slopes(RESULT.times(call("digamma", X))));
    add(own("lgamma", 1).slopes(call("digamma", X)));
    add(own("digamma", 1).slopes(call("polygamma", ONE, X)));
    add(own("polygamma", 2).slopes(null, call("polygamma", X.plus(ONE), Y)));
    add(function("abs", 1, "fabs").is(Instruction.ABS).slopes(call("sign", X)));
    add(function("sign", 1).calls(Math.class, "signum"));
    add(function("floor", 1).calls(Math.class, "floor"));
    add(function("ceil", 1).calls(Math.class, "ceil"));
    add(function("rint", 1).calls(Math.class, "rint"));
    add(function("trunc", 1).calls(Piecewise.class, "trunc"));
    add(
        function("mod", 2)
            .calls(Piecewise.class, "mod")
            .slopes(ONE, call("rint", RESULT.minus(X).over(Y)))
            .checkingDomain());
    add(
        function("copysign", 2)
            .calls(Piecewise.class, "copysign")
            .slopes(call("sign", X).times(call("sign", RESULT)), null)
            .hidingNaN());
    Rule share = call("where", call("==", X, Y), half, ONE);
    Rule notAbove = call("!", call(">", X, Y));
    Rule notBelow = call("!", call("<", X, Y));
    add(jdk("min", 2, "minimum").slopes(share, share).takenWhen(notAbove, notBelow));
    add(jdk("max", 2, "maximum").slopes(share, share).takenWhen(notBelow, notAbove));
    Rule failed = call("!=", RESULT, RESULT);
    Rule first = call("||", call("==", X, RESULT), failed);
    Rule second = call("||", call("==", Y, RESULT), failed);
    add(
        function("minnum", 2)
            .calls(Piecewise.class, "minnum")
            .slopes(share, share)
            .takenWhen(first, second)
            .checkingDomain()
            .hidingNaN());
    add(
        function("maxnum", 2)
            .calls(Piecewise.class, "maxnum")
            .slopes(share, share)
            .takenWhen(first, second)
            .checkingDomain()
            .hidingNaN());
    add(function("clamp", 3, "clip").standsFor(call("min", call("max", X, Y), Z)));
    add(function("detach", 1).expandsTo(X));
  }
}
