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
import io.github.dualjit.math.Exponentials;
import io.github.dualjit.math.GammaFunction;
import io.github.dualjit.math.LambertW;
import io.github.dualjit.math.Tails;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How functions go on beyond the range of a double or a float. A form is a rule in wide arithmetic,
 * in which the result is what the function's own code gives. One without a form has only that.
 */
public final class WideForms {
  private static final Rule NAN = number(Double.NaN);

  private final Rule least;
  private final Rule greatest;

  /** Below this, and above its inverse, the first term of a series is all that counts. */
  private final double slight;

  public WideForms(boolean single) {
    least = number(single ? Float.MIN_NORMAL : Double.MIN_NORMAL);
    greatest = number(single ? Float.MAX_VALUE : Double.MAX_VALUE);
    slight = single ? 0x1p-30 : 0x1p-64;
  }

  /** Whether a zero that an operation makes of other numbers may stand for a tiny number. */
  public static boolean mayUnderflow(Op op) {
    return switch (op.name()) {
      case "*", "/", "square", "exp" -> true;
      case "floor", "ceil", "rint", "trunc", "mod" -> false;
      default -> op.instruction() == Instruction.CALL && new WideForms(false).of(op) != null;
    };
  }

  public @Nullable Rule of(Op op) {
    if (op.key() != null) {
      return null;
    }
    Rule form = elementary(op.name());
    form = form != null ? form : ofPowersAndAngles(op.name());
    form = form != null ? form : piecewise(op.name());
    form = form != null ? form : special(op.name());
    return form != null ? form : moreSpecial(op.name());
  }

  private @Nullable Rule elementary(String name) {
    return switch (name) {
      case "sin", "tan", "asin", "atan", "tanh", "atanh" -> nearZero(X, RESULT);
      case "sincd" -> where(both(call("==", X, ONE), isTiny(Y)), Y.over(number(-3)), RESULT);
      case "sinh" -> nearZero(X, ifLost(call("copysign", halfExp(lost(X)), X)));
      case "cosh" -> ifLost(halfExp(lost(X)));
      case "expm1" -> nearZero(X, ifLost(exp(lost(X)).minus(ONE)));
      case "exp2" -> ifLost(power(lost(number(2)), X));
      case "exp10" -> ifLost(power(lost(number(10)), X));
      case "timesExp2" -> X.times(Z);
      case "log2" -> ifUnfit(log(unfit(X)).times(Exponentials.LOG2_E), X);
      case "log10" -> ifUnfit(log(unfit(X)).times(Exponentials.LOG10_E), X);
      case "log1p" -> nearZero(X, farOut(log(huge(X))));
      case "asinh" -> nearZero(X, farOut(call("copysign", log(huge(X).abs().times(2)), X)));
      case "acosh" -> farOut(log(huge(X).times(2)));
      case "acoshSlope" -> farOut(where(call(">", X, ZERO), ONE.over(X), NAN));
      case "ratio" -> ifEither(exp(X.minus(Y).abs().negate()), X, Y);
      case "logAddExp" -> ifEither(call("max", X, Y).plus(call("log1p", Z)), X, Y);
      case "share" -> ifEither(where(call("<", X, Y), Z, ONE).over(ONE.plus(Z)), X, Y, Z);
      default -> null;
    };
  }

  private @Nullable Rule ofPowersAndAngles(String name) {
    Rule squares = X.square().plus(Y.square());
    return switch (name) {
      case "pow" -> ifEither(power(onlyIf(isFar(X), X), Y), X);
      case "slopeByBase" -> orResult(isNumber(Z), Y.times(Z.over(X)));
      case "curvatureByBase" ->
          orResult(isNumber(Z), Y.times(Y.minus(ONE)).times(Z.over(X).over(X)));
      case "mixedCurvature" ->
          ifEither(ONE.plus(Y.times(log(onlyIf(isFar(X, Z), X)))).times(Z.over(X)), X, Z);
      case "orElse" -> where(isNumber(X), Y, Z);
      case "cbrt" -> ifUnfit(cubeRoot(unfit(X)), X);
      case "cbrtSlope" -> orResult(isNumber(X), Y.over(X).over(number(3)));
      case "hypot" -> ifEither(call("sqrt", squares), X, Y);
      case "hypotSlope" -> orResult(isNumber(Z), X.over(Z));
      case "hypotCurvature" -> orResult(isNumber(Z), Y.over(Z).square().over(Z));
      case "hypotMixedCurvature" ->
          orResult(isNumber(Z), X.over(Z).times(Y.over(Z)).over(Z).negate());
      case "fma" ->
          orResult(
              either(anyUnfit(X, Y, Z), both(isLost(), isUnfit(X.times(Y)))), X.times(Y).plus(Z));
      case "ldexp" -> ifEither(X.times(power(onlyIf(isFar(X), number(2)), call("trunc", Y))), X);
      case "atan2" -> ifEither(angle(), X, Y);
      case "overSquares" -> orResult(isNumber(squares), X.over(squares));
      case "atan2Curvature" ->
          orResult(isNumber(squares), X.times(Y).times(2).over(squares.square()));
      case "atan2MixedCurvature" ->
          orResult(isNumber(squares), X.minus(Y).times(X.plus(Y)).over(squares.square()));
      default -> null;
    };
  }

  private static Rule cubeRoot(Rule x) {
    Rule rough = call("copysign", power(x.abs(), number(1.0 / 3)), x);
    return rough.minus(rough.minus(x.over(rough.square())).over(number(3)));
  }

  private static Rule angle() {
    Rule acute = call("atan", X.over(Y));
    Rule isAhead = call(">", call("copysign", ONE, Y), ZERO);
    return where(isAhead, acute, acute.plus(call("copysign", number(Math.PI), X)));
  }

  private @Nullable Rule piecewise(String name) {
    return switch (name) {
      case "floor", "ceil", "rint", "trunc" -> farOut(X);
      case "mod" -> ifUnfit(X.minus(Y.times(call("floor", X.over(Y)))), X, Y);
      case "modSlope" -> ifUnfit(call("floor", X.over(Y)).negate(), X, Y);
      case "min" -> choice("<");
      case "max" -> choice(">");
      case "minnum" -> ignoringNaN(choice("<"));
      case "maxnum" -> ignoringNaN(choice(">"));
      default -> null;
    };
  }

  /** The function itself decides between zeros, and where there is a NaN. */
  private static Rule choice(String beats) {
    Rule ties = both(call("==", X, Y), call("!=", X, ZERO));
    return where(either(call(beats, X, Y), ties), X, where(call(beats, Y, X), Y, RESULT));
  }

  private static Rule ignoringNaN(Rule choice) {
    return where(call("!=", Y, Y), X, where(call("!=", X, X), Y, choice));
  }

  private @Nullable Rule special(String name) {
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
      default -> null;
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
      case "j1" -> nearZero(X.times(0.5), RESULT);
      case "j1Curvature" -> nearZero(X.times(-0.375), RESULT);
      case "i0e" -> farOut(envelope);
      case "i1e" -> nearZero(X.times(0.5), farOut(sign.times(envelope)));
      case "i0eSlope" -> farOut(envelope.over(X).times(-0.5));
      case "i1eSlope" -> farOut(envelope.over(X.abs()).times(-0.5));
      case "i0eCurvature" -> farOut(envelope.over(X.square()).times(0.75));
      case "i1eCurvature" -> farOut(sign.times(envelope).over(X.square()).times(0.75));
      default -> {
        List<Rule> factors = PartialFamily.factorsOf(name);
        yield factors == null ? null : ifLost(exp(factors.get(0)).times(factors.get(1)));
      }
    };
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

  /** For an order from 1 on, it is a factorial over a power at both ends. */
  private Rule polygamma() {
    Rule isEnd = both(call(">", X, ZERO), either(isTiny(Y), both(isHuge(Y), call(">", Y, ZERO))));
    Rule order = where(isTiny(Y), X.plus(ONE), X);
    Rule sign = call("pow", number(-1), X.plus(ONE));
    Rule factorial = where(isTiny(Y), call("gamma", X.plus(ONE)), call("gamma", X));
    return orResult(isEnd, sign.times(factorial).over(power(onlyIf(isEnd, Y), order)));
  }

  private static Rule exp(Rule x) {
    return call("exp", x);
  }

  private static Rule halfExp(Rule x) {
    return exp(onlyIf(call(">", x.abs(), ONE), x.abs())).times(0.5);
  }

  private static Rule log(Rule x) {
    return call("log", x);
  }

  private static Rule power(Rule base, Rule exponent) {
    return call(WideOps.FAR_POWER, base, exponent);
  }

  private static Rule both(Rule a, Rule b) {
    return call("&&", a, b);
  }

  private static Rule either(Rule a, Rule b) {
    return call("||", a, b);
  }

  /** Whether it is neither zero, nor infinite, nor NaN. */
  private static Rule isNumber(Rule x) {
    return both(call("!=", x, ZERO), call("<", x.abs(), number(Double.POSITIVE_INFINITY)));
  }

  private Rule isTiny(Rule x) {
    return both(call("!=", x, ZERO), call("<", x.abs(), number(slight)));
  }

  private Rule isHuge(Rule x) {
    return both(isNumber(x), call(">", x.abs(), number(1 / slight)));
  }

  private Rule isOutside(Rule x) {
    return either(call("<", x.abs(), least), call(">", x.abs(), greatest));
  }

  /** Whether the function's own code cannot be given this number. */
  private Rule isUnfit(Rule x) {
    return both(isNumber(x), isOutside(x));
  }

  private Rule anyUnfit(Rule... arguments) {
    Rule any = isUnfit(arguments[0]);
    for (int k = 1; k < arguments.length; k++) {
      any = either(any, isUnfit(arguments[k]));
    }
    return any;
  }

  /** Whether the function's own result may have left the range. */
  private Rule isLost() {
    return isOutside(RESULT);
  }

  private Rule isFar(Rule... arguments) {
    return either(isLost(), anyUnfit(arguments));
  }

  // Both arms of a choice are computed, so a costly one that is not needed is given a NaN.

  private static Rule onlyIf(Rule condition, Rule x) {
    return where(condition, x, NAN);
  }

  private Rule lost(Rule x) {
    return onlyIf(isLost(), x);
  }

  private Rule unfit(Rule x) {
    return onlyIf(isUnfit(x), x);
  }

  private Rule tiny(Rule x) {
    return onlyIf(isTiny(x), x);
  }

  private Rule huge(Rule x) {
    return onlyIf(isHuge(x), x);
  }

  /** A formula where a condition holds and it gives a number, and otherwise the plain result. */
  private static Rule orResult(Rule condition, Rule formula) {
    return where(both(condition, call("==", formula, formula)), formula, RESULT);
  }

  private Rule nearZero(Rule formula, Rule otherwise) {
    return where(isTiny(X), formula, otherwise);
  }

  private Rule farOut(Rule formula) {
    return orResult(isHuge(X), formula);
  }

  private Rule ifLost(Rule formula) {
    return where(both(isLost(), isNumber(formula)), formula, RESULT);
  }

  private Rule ifUnfit(Rule formula, Rule... arguments) {
    return orResult(anyUnfit(arguments), formula);
  }

  private Rule ifEither(Rule formula, Rule... arguments) {
    return where(both(anyUnfit(arguments), call("==", formula, formula)), formula, ifLost(formula));
  }
}
