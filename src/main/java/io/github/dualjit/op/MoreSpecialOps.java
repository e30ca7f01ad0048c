package io.github.dualjit.op;

import static io.github.dualjit.op.Entry.function;
import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.Y;
import static io.github.dualjit.op.Rule.ZERO;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.helper;
import static io.github.dualjit.op.Rule.number;
import static io.github.dualjit.op.Rule.where;

import io.github.dualjit.math.Bessel;
import io.github.dualjit.math.ErrorFunction;
import io.github.dualjit.math.LambertW;
import io.github.dualjit.math.LogBeta;
import io.github.dualjit.math.Tails;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The special functions that came after the first release, so that a user's function may hide their
 * names. They are defined when a name is first looked for among them.
 */
final class MoreSpecialOps {
  static final List<Op> ALL = new ArrayList<>();
  static final Map<String, Op> BY_NAME = new HashMap<>();

  static {
    defineTails();
    defineInverses();
    defineBessel();
    add(
        function("lbeta", 2, "betaln")
            .calls(LogBeta.class, "value")
            .slopes(digammaGap(X), digammaGap(Y))
            .carefully(ofBeta("lbetaSlope", X, Y), ofBeta("lbetaSlope", Y, X))
            .curvatures(
                ofBeta("lbetaCurvature", X, Y),
                call("polygamma", ONE, X.plus(Y)).negate(),
                ofBeta("lbetaCurvature", Y, X))
            .decaying(X.abs().plus(Y.abs()), 2, 3)
            .checkingDomain());
    for (PartialFamily family : PartialFamily.values()) {
      List<Entry> entries = family.entries();
      add(entries.get(0));
      for (Entry partial : entries.subList(1, entries.size())) {
        list(partial.define());
      }
    }
  }

  private MoreSpecialOps() {}

  private static void add(Entry entry) {
    Op op = entry.define();
    ALL.add(op);
    list(op);
  }

  private static void list(Op op) {
    BY_NAME.put(op.name(), op);
    for (String alias : op.aliases()) {
      BY_NAME.put(alias, op);
    }
  }

  private static Rule digammaGap(Rule argument) {
    return call("digamma", argument).minus(call("digamma", X.plus(Y)));
  }

  private static Rule ofBeta(String method, Rule own, Rule other) {
    return helper(LogBeta.class, method, own, other);
  }

  private static void defineTails() {
    add(
        function("erfcx", 1)
            .calls(Tails.class, "erfcx")
            .slopes(X.times(2).times(RESULT).minus(number(ErrorFunction.ERF_PEAK)))
            .carefully(helper(Tails.class, "erfcxSlope", X))
            .curvatures(helper(Tails.class, "erfcxCurvature", X))
            .decaying(X, 2, 3));
    Rule hazard = helper(Tails.class, "hazard", X);
    add(
        function("lognormcdf", 1, "log_ndtr")
            .calls(Tails.class, "lognormcdf")
            .slopes(
                number(2 * ErrorFunction.NORMAL_PEAK).over(call("erfcx", X.times(-Math.sqrt(0.5)))))
            .carefully(hazard)
            .curvatures(helper(Tails.class, "hazardSlope", X, hazard)));
  }

  private static void defineInverses() {
    Rule infinity = number(Double.POSITIVE_INFINITY);
    // The absolute values give -0.0 the same limits as +0.0.
    Rule oddsSlope = ONE.over(X.abs().times(ONE.minus(X)));
    add(
        function("logit", 1)
            .calls(Tails.class, "logit")
            .slopes(ONE.over(X.times(ONE.minus(X))))
            .carefully(oddsSlope)
            .curvatures(X.times(2).minus(ONE).times(oddsSlope).times(oddsSlope))
            .checkingDomain());

    Rule tail = call("min", X, ONE.minus(X));
    Rule quantileSlope =
        where(
            call("==", tail, ZERO), infinity, helper(Tails.class, "millsRatio", RESULT).over(tail));
    add(
        function("norminv", 1, "ndtri")
            .calls(Tails.class, "norminv")
            .slopes(call("exp", RESULT.square().times(0.5)).times(1 / ErrorFunction.NORMAL_PEAK))
            .carefully(quantileSlope)
            .curvatures(RESULT.times(quantileSlope).times(quantileSlope)));

    Rule gap = ONE.minus(X.abs());
    Rule inverseSlope =
        where(
            call("==", gap, ZERO),
            infinity,
            call("erfcx", RESULT.abs()).over(gap.times(ErrorFunction.ERF_PEAK)));
    add(
        function("erfinv", 1)
            .calls(Tails.class, "erfinv")
            .slopes(call("exp", RESULT.square()).times(1 / ErrorFunction.ERF_PEAK))
            .carefully(inverseSlope)
            .curvatures(RESULT.times(2).times(inverseSlope).times(inverseSlope)));

    Rule above = helper(LambertW.class, "onePlus", X, RESULT);
    Rule decay = where(call("<", X.abs(), ONE), call("exp", RESULT.negate()), RESULT.over(X));
    Rule slope = where(call("==", X, infinity), ZERO, decay.over(above));
    add(
        function("lambertw", 1)
            .calls(LambertW.class, "value")
            .slopes(call("exp", RESULT.negate()).over(ONE.plus(RESULT)))
            .carefully(slope)
            .curvatures(slope.times(ONE.plus(ONE.over(above))).times(slope).negate())
            .decaying(X, 1, 2));
  }

  private static void defineBessel() {
    Rule isOrigin = call("==", X, ZERO);
    Rule j1Slope = helper(Bessel.class, "j1Slope", X);
    add(
        function("j0", 1)
            .calls(Bessel.class, "j0")
            .slopes(call("j1", X).negate())
            .curvatures(j1Slope.negate()));
    add(
        function("j1", 1)
            .calls(Bessel.class, "j1")
            .slopes(where(isOrigin, number(0.5), call("j0", X).minus(RESULT.over(X))))
            .carefully(j1Slope)
            .curvatures(helper(Bessel.class, "j1Curvature", X)));
    Rule damping = call("sign", X).times(RESULT);
    add(scaled("i0e", call("i1e", X).minus(damping)));
    add(
        scaled(
            "i1e",
            where(isOrigin, number(0.5), call("i0e", X).minus(RESULT.over(X)).minus(damping))));
  }

  private static Entry scaled(String name, Rule slope) {
    return function(name, 1)
        .calls(Bessel.class, name)
        .slopes(slope)
        .carefully(helper(Bessel.class, name + "Slope", X))
        .curvatures(helper(Bessel.class, name + "Curvature", X))
        .decaying(X, 1.5, 2.5);
  }
}
