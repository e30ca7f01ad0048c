package io.github.dualjit.op;

import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.Y;
import static io.github.dualjit.op.Rule.Z;
import static io.github.dualjit.op.Rule.ZERO;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.helper;
import static io.github.dualjit.op.Rule.number;
import static io.github.dualjit.op.Rule.where;

import io.github.dualjit.math.ErrorFunction;
import io.github.dualjit.math.Exact;
import io.github.dualjit.math.GammaFunction;
import io.github.dualjit.math.LambertW;
import io.github.dualjit.math.Polygamma;
import io.github.dualjit.math.Tails;
import org.jspecify.annotations.Nullable;

/** The {@link WideForms} of the special functions whose derivatives have closed forms. */
final class WideSpecialForms extends WideRules {
  WideSpecialForms(boolean single) {
    super(single);
  }

  @Nullable Rule of(String name) {
    Rule x = lost(X);
    return switch (name) {
      case "erf" -> nearZero(X.times(ErrorFunction.ERF_PEAK), RESULT);
      case "erfc" -> ifLost(call("erfcx", x).times(bell(x, 1)));
      case "erfSlope" -> ifLost(bell(x, 1).times(ErrorFunction.ERF_PEAK));
      case "normcdf" ->
          ifLost(call("erfcx", x.times(-Math.sqrt(0.5))).times(bell(x, 0.5)).times(0.5));
      case "normalDensity" -> ifLost(bell(x, 0.5).times(ErrorFunction.NORMAL_PEAK));
      case "decay" -> orResult(isNumber(Y), X.times(Y).negate());
      case "gamma" -> nearZero(ONE.over(X), ifLost(stirling(x)));
      case "timesGamma" -> orResult(isNumber(Z), X.times(Z));
      case "lgamma" ->
          nearZero(log(tiny(X).abs()).negate(), farOut(X.times(log(huge(X)).minus(ONE))));
      case "digamma" -> nearZero(ONE.over(X).negate(), farOut(log(huge(X))));
      case "polygamma" -> polygamma();
      default -> moreSpecial(name);
    };
  }

  private @Nullable Rule moreSpecial(String name) {
    Rule x = lost(X);
    Rule growth = number(2).over(bell(x, 1));
    Rule overRootPi = number(ErrorFunction.ERF_PEAK / 2);
    Rule envelope = number(ErrorFunction.NORMAL_PEAK).over(call("sqrt", X.abs()));
    Rule sign = call("sign", X);
    return switch (name) {
      case "erfcx" -> bothEnds(overRootPi.over(X), growth);
      case "erfcxSlope" -> bothEnds(overRootPi.over(X.square()).negate(), x.times(2).times(growth));
      case "erfcxCurvature" ->
          bothEnds(
              overRootPi.times(2).over(X.square()).over(X),
              x.square().times(4).plus(number(2)).times(growth));
      case "lognormcdf" ->
          ifLost(
              where(
                  call("<", x, ZERO),
                  x.square().times(-0.5),
                  call("normcdf", x.negate()).negate()));
      case "hazard" ->
          where(
              both(isHuge(X), call("<", X, ZERO)),
              X.negate(),
              ifLost(bell(x, 0.5).times(ErrorFunction.NORMAL_PEAK)));
      case "hazardSlope" -> orResult(call(">", X, number(9)), X.times(Y).negate());
      case "norminv" -> ifUnfit(helper(Tails.class, "norminvOfLog", log(unfit(X))), X);
      case "erfinv" -> nearZero(X.times(1 / ErrorFunction.ERF_PEAK), RESULT);
      case "logit" -> nearZero(log(tiny(X)), RESULT);
      case "lambertw" -> nearZero(X, farOut(helper(LambertW.class, "ofLog", log(huge(X)))));
      case "j0", "j1Slope" -> withPhase(X, RESULT);
      case "j1" -> withPhase(X, nearZero(X.times(0.5), RESULT));
      case "j1Curvature" -> withPhase(X, nearZero(X.times(-0.375), RESULT));
      case "i0e" -> farOut(envelope);
      case "i1e" -> nearZero(X.times(0.5), farOut(sign.times(envelope)));
      case "i0eSlope" -> farOut(envelope.over(X).times(-0.5));
      case "i1eSlope" -> farOut(envelope.over(X.abs()).times(-0.5));
      case "i0eCurvature" -> farOut(envelope.over(X.square()).times(0.75));
      case "i1eCurvature" -> farOut(sign.times(envelope).over(X.square()).times(0.75));
      case "millsRatio", "onePlus" -> RESULT;
      case "lbeta" -> lbeta();
      case "lbetaSlope" -> gapOfDigammas(1);
      case "lbetaCurvature" -> gapOfDigammas(2);
      default -> null;
    };
  }

  private Rule lbeta() {
    Rule isFirstSmaller = call("<", X.abs(), Y.abs());
    Rule a = onlyIf(isFar(X, Y), where(isFirstSmaller, X, Y));
    Rule b = where(isFirstSmaller, Y, X);
    Rule atPole = log(ONE.over(a).plus(ONE.over(b)).abs());
    Rule apart = call("lgamma", a).minus(a.times(log(b)));
    Rule alike = a.times(call("log1p", b.over(a))).plus(b.times(call("log1p", a.over(b)))).negate();
    Rule isPole = both(call("<", b, ZERO), call("==", b, call("rint", b)));
    return orResult(
        both(both(isNumber(a), isNumber(b)), call("!", isPole)),
        where(isTiny(a), atPole, onlyIf(isHuge(b), where(isSlightBeside(a, b), apart, alike))));
  }

  /** This derivative of lgamma at the first argument, less that at the sum of both. */
  private Rule gapOfDigammas(int order) {
    Rule a = onlyIf(isFar(X, Y), X);
    Rule total = a.plus(Y);
    Rule drop = Y.over(a).over(total);
    Rule nearZero = order == 1 ? drop.negate() : drop.times(ONE.over(a).plus(ONE.over(total)));
    Rule farOut = order == 1 ? call("log1p", Y.over(a)).negate() : drop;
    Rule shortStep = Y.times(lgammaDerivative(order + 1, a)).negate();
    Rule plain = lgammaDerivative(order, a).minus(lgammaDerivative(order, total));
    return orResult(
        both(isNumber(a), isNumber(Y)),
        where(
            isSlightBeside(Y, a),
            shortStep,
            where(
                both(isTiny(a), isTiny(total)),
                nearZero,
                where(both(isHuge(a), call(">", a, ZERO)), farOut, plain))));
  }

  private static Rule lgammaDerivative(int order, Rule x) {
    return order == 1 ? call("digamma", x) : call("polygamma", number(order - 1), x);
  }

  /** For what falls off far to the right, and overflows to the left. */
  private Rule bothEnds(Rule right, Rule left) {
    return where(both(isHuge(X), call(">", X, ZERO)), right, ifLost(left));
  }

  /** {@code exp(-rate*x^2)}, as if the square were exact. */
  private static Rule bell(Rule x, double rate) {
    Rule error = helper(Exact.class, "productError", x, x, x.square());
    return exp(x.square().times(-rate)).times(exp(error.times(-rate)));
  }

  private static Rule stirling(Rule x) {
    Rule size = x.abs();
    Rule growth = power(size, size.minus(number(0.5))).times(exp(size.negate()));
    Rule rest = helper(GammaFunction.class, "besideGrowth", x);
    return where(call(">", x, ZERO), rest.times(growth), rest.over(growth));
  }

  /** For an order from 1 on, it is a factorial over a power, times a sum that is 1 near zero. */
  private Rule polygamma() {
    Rule isFarOut = both(isHuge(Y), call(">", Y, ZERO));
    Rule applies = either(isTiny(Y), both(call(">", Y, ZERO), either(isFarOut, isLost())));
    Rule x = onlyIf(applies, Y);
    Rule next = onlyIf(applies, X).plus(ONE);
    Rule terms = helper(Polygamma.class, "overFirstTerm", X, x);
    Rule sum = where(isTiny(Y), ONE, where(isFarOut, x.over(X), terms));
    Rule size = call("gamma", next).times(sum).over(power(x, next));
    Rule ofOrderZero = call("digamma", onlyIf(call("==", X, ZERO), Y));
    return where(
        call("==", X, ZERO),
        ofOrderZero,
        orResult(applies, call("pow", number(-1), next).times(size)));
  }
}
