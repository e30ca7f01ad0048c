package io.github.dualjit.op;

import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.ZERO;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.number;
import static io.github.dualjit.op.Rule.where;

/** The tests of size and the choices that {@link WideForms} are written with. */
abstract class WideRules {
  static final Rule NAN = number(Double.NaN);

  final boolean single;
  final Rule least;
  final Rule greatest;

  /** Below this, and above its inverse, the first term of a series is all that counts. */
  final Rule slight;

  WideRules(boolean single) {
    this.single = single;
    least = number(single ? Float.MIN_NORMAL : Double.MIN_NORMAL);
    greatest = number(single ? Float.MAX_VALUE : Double.MAX_VALUE);
    slight = number(single ? 0x1p-30 : 0x1p-64);
  }

  static Rule exp(Rule x) {
    return call("exp", x);
  }

  static Rule log(Rule x) {
    return call("log", x);
  }

  static Rule power(Rule base, Rule exponent) {
    return call(WideOps.FAR_POWER, base, exponent);
  }

  static Rule both(Rule a, Rule b) {
    return call("&&", a, b);
  }

  static Rule either(Rule a, Rule b) {
    return call("||", a, b);
  }

  /** Whether it is neither zero, nor infinite, nor NaN. */
  static Rule isNumber(Rule x) {
    return both(call("!=", x, ZERO), call("<", x.abs(), number(Double.POSITIVE_INFINITY)));
  }

  Rule isTiny(Rule x) {
    return both(call("!=", x, ZERO), call("<", x.abs(), slight));
  }

  Rule isHuge(Rule x) {
    return both(isNumber(x), call(">", x.abs(), ONE.over(slight)));
  }

  Rule isOutside(Rule x) {
    return either(call("<", x.abs(), least), call(">", x.abs(), greatest));
  }

  /** Whether the function's own code cannot be given this number. */
  Rule isUnfit(Rule x) {
    return both(isNumber(x), isOutside(x));
  }

  Rule anyUnfit(Rule... arguments) {
    Rule any = isUnfit(arguments[0]);
    for (int k = 1; k < arguments.length; k++) {
      any = either(any, isUnfit(arguments[k]));
    }
    return any;
  }

  /** Whether one number is nothing beside another. */
  Rule isSlightBeside(Rule x, Rule other) {
    return call("<", x.abs(), slight.times(other.abs()));
  }

  /** For a function that oscillates, so that an argument which overflows has no phase. */
  Rule withPhase(Rule argument, Rule form) {
    return where(both(isNumber(argument), call(">", argument.abs(), greatest)), NAN, form);
  }

  /** Whether the function's own result may have left the range. */
  Rule isLost() {
    return isOutside(RESULT);
  }

  Rule isFar(Rule... arguments) {
    return either(isLost(), anyUnfit(arguments));
  }

  // Both arms of a choice are computed, so a costly one that is not needed is given a NaN.

  static Rule onlyIf(Rule condition, Rule x) {
    return where(condition, x, NAN);
  }

  Rule lost(Rule x) {
    return onlyIf(isLost(), x);
  }

  Rule unfit(Rule x) {
    return onlyIf(isUnfit(x), x);
  }

  Rule tiny(Rule x) {
    return onlyIf(isTiny(x), x);
  }

  Rule huge(Rule x) {
    return onlyIf(isHuge(x), x);
  }

  /** A formula where a condition holds and it gives a number, and otherwise the plain result. */
  static Rule orResult(Rule condition, Rule formula) {
    return where(both(condition, call("==", formula, formula)), formula, RESULT);
  }

  Rule nearZero(Rule formula, Rule otherwise) {
    return where(isTiny(X), formula, otherwise);
  }

  Rule farOut(Rule formula) {
    return orResult(isHuge(X), formula);
  }

  Rule ifLost(Rule formula) {
    return where(both(isLost(), isNumber(formula)), formula, RESULT);
  }

  Rule ifUnfit(Rule formula, Rule... arguments) {
    return orResult(anyUnfit(arguments), formula);
  }

  Rule ifEither(Rule formula, Rule... arguments) {
    return where(both(anyUnfit(arguments), call("==", formula, formula)), formula, ifLost(formula));
  }
}
