package io.github.dualjit.op;

import static io.github.dualjit.op.Entry.function;
import static io.github.dualjit.op.Ops.add;
import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.Y;
import static io.github.dualjit.op.Rule.Z;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.helper;
import static io.github.dualjit.op.Rule.number;
import static io.github.dualjit.op.Rule.where;

import io.github.dualjit.math.Piecewise;

/** Functions with steps and kinks. Between those they are linear, so none has curvature. */
final class PiecewiseOps {
  private PiecewiseOps() {}

  static void define() {
    add(function("abs", 1, "fabs").is(Instruction.ABS).slopes(call("sign", X)));
    add(function("sign", 1).calls(Math.class, "signum"));
    add(function("floor", 1).calls(Math.class, "floor"));
    add(function("ceil", 1).calls(Math.class, "ceil"));
    add(function("rint", 1).calls(Math.class, "rint"));
    add(function("trunc", 1).calls(Piecewise.class, "trunc"));
    // Not floor(x/y), whose quotient can round up to a whole number, as in mod(1, 0.1).
    add(
        function("mod", 2)
            .calls(Piecewise.class, "mod")
            .slopes(ONE, call("rint", RESULT.minus(X).over(Y)))
            .carefully(null, helper(Piecewise.class, "modSlope", X, Y))
            .checkingDomain());
    add(
        function("copysign", 2)
            .calls(Piecewise.class, "copysign")
            .slopes(call("sign", X).times(call("sign", RESULT)), null)
            .hidingNaN());
    add(function("detach", 1).expandsTo(X));
    defineChoices();
  }

  private static void defineChoices() {
    // Negated comparisons hold for a NaN, which has to reach the derivatives.
    Rule notAbove = call("!", call(">", X, Y));
    Rule notBelow = call("!", call("<", X, Y));
    add(choice(function("min", 2, "minimum").calls(Math.class, "min"), notAbove, notBelow));
    add(choice(function("max", 2, "maximum").calls(Math.class, "max"), notBelow, notAbove));
    add(function("clamp", 3, "clip").standsFor(call("min", call("max", X, Y), Z)));

    Rule bothNaN = call("!=", RESULT, RESULT);
    Rule first = call("||", call("==", X, RESULT), bothNaN);
    Rule second = call("||", call("==", Y, RESULT), bothNaN);
    add(choice(function("minnum", 2).calls(Piecewise.class, "minnum"), first, second).hidingNaN());
    add(choice(function("maxnum", 2).calls(Piecewise.class, "maxnum"), first, second).hidingNaN());
  }

  private static Entry choice(Entry entry, Rule takesFirst, Rule takesSecond) {
    Rule share = where(call("==", X, Y), number(0.5), ONE);
    return entry.slopes(share, share).takenWhen(takesFirst, takesSecond).checkingDomain();
  }
}
