package io.github.dualjit.op;

import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.Y;
import static io.github.dualjit.op.Rule.Z;
import static io.github.dualjit.op.Rule.ZERO;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.number;
import static io.github.dualjit.op.Rule.where;

import io.github.dualjit.math.Exponentials;
import org.jspecify.annotations.Nullable;

/**
 * How functions go on beyond the range of a double or a float. A form is a rule in wide arithmetic,
 * in which the result is what the function's own code gives for the arguments rounded into range.
 */
public final class WideForms extends WideRules {
  public WideForms(boolean single) {
    super(single);
  }

  /** Whether an operation on these numbers may have rounded a result that wide arithmetic keeps. */
  public static boolean hasLeftRange(Op op, double[] operands, double result, boolean single) {
    double size = Math.abs(result);
    boolean isOutside =
        size == Double.POSITIVE_INFINITY || size < (single ? Float.MIN_NORMAL : Double.MIN_NORMAL);
    for (double operand : operands) {
      isOutside &= Double.isFinite(operand) && (operand != 0 || op.arity() > 2);
    }
    return isOutside && (size != 0 || mayUnderflow(op));
  }

  /** Whether a zero that an operation makes of other numbers may stand for a tiny number. */
  private static boolean mayUnderflow(Op op) {
    return switch (op.name()) {
      case "*", "/", "square", "exp" -> true;
      case "floor", "ceil", "rint", "trunc", "mod" -> false;
      default -> {
        Rule form = op.instruction() == Instruction.CALL ? new WideForms(false).decided(op) : null;
        yield form != null && form.kind() != Rule.Kind.RESULT;
      }
    };
  }

  /** A function for which none has been decided is NaN where an argument is out of range. */
  public Rule of(Op op) {
    Rule form = decided(op);
    return form != null ? form : where(anyUnfit(Rule.arguments(op.arity())), NAN, RESULT);
  }

  @Nullable Rule decided(Op op) {
    if (op.key() != null) {
      // A user's function and a rounding are defined on doubles.
      return RESULT;
    }
    Rule form = elementary(op.name());
    form = form != null ? form : ofPowersAndAngles(op.name());
    form = form != null ? form : piecewise(op.name());
    form = form != null ? form : new WideSpecialForms(single).of(op.name());
    return form != null ? form : PartialFamily.wideForm(op.name(), single);
  }

  private @Nullable Rule elementary(String name) {
    return switch (name) {
      case "sin", "tan", "asin", "atan", "tanh", "atanh" -> nearZero(X, RESULT);
      case "cos", "acos" -> RESULT;
      case "sinc" -> withPhase(X, ifLost(call("sin", lost(X)).over(X)));
      case "sincd" -> withPhase(Y, sincDerivative());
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

  private static Rule halfExp(Rule x) {
    return exp(onlyIf(call(">", x.abs(), ONE), x.abs())).times(0.5);
  }

  /** One of an odd order is linear near zero. */
  private Rule sincDerivative() {
    Rule turns = call("mod", X, number(4));
    Rule slope = turns.minus(number(2)).over(X.plus(number(2)));
    return where(
        both(isTiny(Y), call("==", turns.minus(number(2)).abs(), ONE)), slope.times(Y), RESULT);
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
      case "extremeSlopeByExponent", "extremeCurvatureByExponent" -> RESULT;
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
      case "mod" -> remainder();
      case "modSlope" -> ifUnfit(call("floor", X.over(Y)).negate(), X, Y);
      case "min" -> choice("<");
      case "max" -> choice(">");
      case "minnum" -> ignoringNaN(choice("<"));
      case "maxnum" -> ignoringNaN(choice(">"));
      default -> null;
    };
  }

  /** The last digits of a huge quotient, which decide it, are unknown. */
  private Rule remainder() {
    Rule isUnknown = both(anyUnfit(X, Y), isHuge(X.over(Y).times(0x1p20)));
    return where(isUnknown, NAN, ifUnfit(X.minus(Y.times(call("floor", X.over(Y)))), X, Y));
  }

  /** The function itself decides between zeros, and where there is a NaN. */
  private static Rule choice(String beats) {
    Rule ties = both(call("==", X, Y), call("!=", X, ZERO));
    return where(either(call(beats, X, Y), ties), X, where(call(beats, Y, X), Y, RESULT));
  }

  private static Rule ignoringNaN(Rule choice) {
    return where(call("!=", Y, Y), X, where(call("!=", X, X), Y, choice));
  }
}
