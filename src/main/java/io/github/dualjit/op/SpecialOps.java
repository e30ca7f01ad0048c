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

import io.github.dualjit.math.ErrorFunction;
import io.github.dualjit.math.GammaFunction;
import io.github.dualjit.math.Polygamma;
import io.github.dualjit.math.block.Erf;
import io.github.dualjit.math.block.ErfSlope;

/** The error function, the gamma function and their relatives. */
final class SpecialOps {
  private SpecialOps() {}

  static void define() {
    Rule bell = call("exp", X.square().negate());
    add(
        Entry.internal("erfSlope", 1)
            .calls(ErrorFunction.class, "erfSlope")
            .inLoops(ErfSlope.class));
    Rule erfSlope = call("erfSlope", X);
    Rule erfDecay = helper(ErrorFunction.class, "decay", X, erfSlope);
    add(
        function("erf", 1)
            .calls(ErrorFunction.class, "erf")
            .slopes(bell.times(ErrorFunction.ERF_PEAK))
            .carefully(erfSlope)
            .curvatures(erfDecay.times(2))
            .inLoops(Erf.class));
    add(
        function("erfc", 1)
            .calls(ErrorFunction.class, "erfc")
            .slopes(bell.times(-ErrorFunction.ERF_PEAK))
            .carefully(erfSlope.negate())
            .curvatures(erfDecay.times(-2)));
    Rule density = helper(ErrorFunction.class, "normalDensity", X);
    add(
        function("normcdf", 1, "ndtr")
            .calls(ErrorFunction.class, "normcdf")
            .slopes(call("exp", X.square().times(-0.5)).times(ErrorFunction.NORMAL_PEAK))
            .carefully(density)
            .curvatures(helper(ErrorFunction.class, "decay", X, density)));

    Rule digamma = call("digamma", X);
    Rule trigamma = call("polygamma", ONE, X);
    add(
        function("gamma", 1)
            .calls(GammaFunction.class, "gamma")
            .slopes(RESULT.times(digamma))
            .carefully(timesGamma(digamma))
            .curvatures(timesGamma(digamma.square().plus(trigamma))));
    add(
        function("lgamma", 1, "gammaln")
            .calls(GammaFunction.class, "lgamma")
            .slopes(digamma)
            .curvatures(trigamma)
            .decaying(X, 0, 1));
    add(
        function("digamma", 1)
            .calls(Polygamma.class, "digamma")
            .slopes(trigamma)
            .curvatures(call("polygamma", number(2), X))
            .decaying(X, 1, 2));
    add(derivatives("polygamma", Polygamma.class).decaying(Y, 4, 6));
  }

  private static Rule timesGamma(Rule factor) {
    return helper(GammaFunction.class, "timesGamma", factor, X, RESULT);
  }

  /** A function {@code name(n, x)} that is the n-th derivative of {@code name(0, x)}. */
  static Entry derivatives(String name, Class<?> owner) {
    return function(name, 2)
        .calls(owner, name)
        .slopes(null, call(name, X.plus(ONE), Y))
        .curvatures(null, null, call(name, X.plus(number(2)), Y))
        .checkingDomain();
  }
}
