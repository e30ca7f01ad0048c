package io.github.dualjit.op;

import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.Y;
import static io.github.dualjit.op.Rule.Z;
import static io.github.dualjit.op.Rule.ZERO;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.helper;
import static io.github.dualjit.op.Rule.number;
import static io.github.dualjit.op.Rule.where;

import io.github.dualjit.math.LogBeta;

/**
 * The {@link WideForms} of the incomplete gamma and beta functions and of their partials. A tiny
 * argument is raised to where the function's code can take it, and a power law leads back.
 */
final class WideIncompleteForms extends WideRules {
  private final PartialFamily family;
  private final boolean isBeta;

  /** The position of x, which follows the shapes. */
  private final int last;

  /** A huge b counts only by its product with x, so this much of it is moved to x. */
  private final Rule stretch;

  private final Rule secondShape;
  private final Rule x;
  private final Rule isRaised;
  private final Rule raised;

  WideIncompleteForms(PartialFamily family, boolean single) {
    super(single);
    this.family = family;
    isBeta = family == PartialFamily.BETAINC;
    last = isBeta ? 2 : 1;
    Rule excess = Y.times(slight).over(call("max", ONE, X).square());
    Rule isStretched = both(both(isNumber(excess), call(">", excess, ONE)), call("<", Z, ONE));
    stretch = where(isStretched, excess, ONE);
    secondShape = Y.over(stretch);
    x = isBeta ? where(isStretched, call("min", Z.times(stretch), number(0.5)), Z) : Y;
    isRaised = both(call(">", x, ZERO), call("<", x, least));
    raised = where(isRaised, least, x);
  }

  Rule of(int[] orders) {
    Rule partial = atAnyX(orders);
    for (int k = 0; isBeta && k < orders[1]; k++) {
      partial = partial.over(stretch);
    }
    for (int k = 0; isBeta && k < orders[2]; k++) {
      partial = partial.times(stretch);
    }
    return partial;
  }

  /** Near zero the lower function is a multiple of {@code x^a}. */
  private Rule atAnyX(int[] orders) {
    Rule own = ofAnyShapes(family, orders);
    Rule ratio = onlyIf(isRaised, x).over(least);
    Rule log = log(ratio);
    PartialFamily lower = isBeta ? family : PartialFamily.GAMMAINC;
    if (family == PartialFamily.GAMMAINCC && orders[0] + orders[last] == 0) {
      Rule gain = ofAnyShapes(lower, orders).times(call("expm1", X.times(log)));
      return where(isRaised, own.minus(gain), own);
    }
    // Leibniz's rule, for a product with the ratio to the power a.
    Rule sum = ofAnyShapes(lower, orders);
    for (int fewer = 1; fewer <= orders[0]; fewer++) {
      int[] rest = orders.clone();
      rest[0] -= fewer;
      Rule weight = fewer == 1 ? log.times(orders[0]) : log.square();
      sum = sum.plus(weight.times(ofAnyShapes(lower, rest)));
    }
    Rule growth = where(isHuge(X), ZERO, power(ratio, X));
    for (int k = 0; k < orders[last]; k++) {
      growth = growth.over(ratio);
    }
    if (orders[1] == 2 || orders[last] == 2) {
      // At a = 1 the first term is linear in x and in b, so the second one counts.
      growth = where(call("==", X, ONE), growth.times(ratio), growth);
    }
    Rule continued = family == lower ? sum.times(growth) : sum.times(growth).negate();
    return where(isRaised, continued, own);
  }

  private Rule ofAnyShapes(PartialFamily function, int[] orders) {
    return isBeta ? ofAnyBetaShapes(orders) : ofAnyGammaShape(function, orders);
  }

  /** The upper function is a multiple of a tiny shape. */
  private Rule ofAnyGammaShape(PartialFamily function, int[] orders) {
    Rule a = where(isTinyShape(X), slight, X);
    Rule partial = ofFitArguments(function, orders, a, raised);
    boolean isLinear = orders[0] == 0 && (orders[1] > 0 || function == PartialFamily.GAMMAINCC);
    return isLinear ? partial.times(shrinking(X, a)) : partial;
  }

  /**
   * Two tiny shapes count only by their ratio. The tail at one that is tiny beside the other is a
   * multiple of it.
   */
  private Rule ofAnyBetaShapes(int[] orders) {
    Rule larger = call("max", X, secondShape);
    Rule common = where(isTinyShape(larger), larger.over(slight), ONE);
    Rule floor = slight.times(call("min", ONE, larger.over(common)));
    Rule a = atLeast(X.over(common), floor);
    Rule b = atLeast(secondShape.over(common), floor);
    Rule partial = ofFitArguments(family, orders, a, b, raised);
    if (orders[0] == 0 && orders[1] + orders[2] > 0) {
      partial = partial.times(shrinking(X.over(common), a));
    }
    if (orders[1] == 0) {
      partial = partial.times(shrinking(secondShape.over(common), b));
    }
    for (int k = 0; k < orders[0] + orders[1]; k++) {
      partial = partial.over(common);
    }
    if (orders[2] == 0) {
      return partial;
    }
    return orders[0] + orders[1] == 0
        ? partial.times(common)
        : numberOr(ofDensity(orders[0] == 1), partial.times(common));
  }

  /** The density's slope by a shape, which follows no power law where one is tiny. Else NaN. */
  private Rule ofDensity(boolean byFirst) {
    Rule inside = onlyIf(either(isTinyShape(X), isTinyShape(secondShape)), raised);
    Rule logSlope =
        byFirst
            ? log(inside).minus(helper(LogBeta.class, "lbetaSlope", X, secondShape))
            : call("log1p", inside.negate())
                .minus(helper(LogBeta.class, "lbetaSlope", secondShape, X));
    return ofAnyBetaShapes(new int[] {0, 0, 1}).times(logSlope);
  }

  private static Rule numberOr(Rule formula, Rule otherwise) {
    return where(isNumber(formula), formula, otherwise);
  }

  private Rule isTinyShape(Rule shape) {
    return both(call(">", shape, ZERO), call("<", shape, slight));
  }

  private static Rule atLeast(Rule shape, Rule floor) {
    return where(both(call(">", shape, ZERO), call("<", shape, floor)), floor, shape);
  }

  private static Rule shrinking(Rule shape, Rule raised) {
    return where(call("<", shape, raised), shape.over(raised), ONE);
  }

  /** Where the code's own result leaves the range, it is a scale times a rest that does not. */
  private Rule ofFitArguments(PartialFamily function, int[] orders, Rule... arguments) {
    Rule own = call(function.narrow(orders, false), arguments);
    Rule[] needed = arguments.clone();
    needed[last] = onlyIf(isOutside(own), raised);
    Rule product =
        exp(call(function.logScale(), needed)).times(call(function.narrow(orders, true), needed));
    for (int k = 0; k < orders[last]; k++) {
      product = product.over(raised);
    }
    return numberOr(product, own);
  }
}
