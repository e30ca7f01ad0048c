package io.github.dualjit.op;

import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.Y;
import static io.github.dualjit.op.Rule.Z;
import static io.github.dualjit.op.Rule.ZERO;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.where;

import io.github.dualjit.math.ErrorFunction;

/**
 * The {@link WideForms} of the Voigt profile and its partials. They are homogeneous, so the largest
 * argument is scaled to 1. One that is then tiny needs only the first terms of a series.
 */
final class WideVoigtForms extends WideRules {
  private final Rule unit = onlyIf(isFar(X, Y, Z), call("max", X.abs(), call("max", Y, Z)));
  private final Rule x = X.over(unit);
  private final Rule sigma = Y.over(unit);
  private final Rule gamma = Z.over(unit);

  WideVoigtForms(boolean single) {
    super(single);
  }

  Rule of(int[] orders) {
    // It obeys the heat equation in sigma, and Laplace's in x and gamma.
    int byX = orders[0] + (orders[2] == 2 ? 2 : 0);
    int byGamma = orders[2] % 2;
    Rule scaled =
        switch (orders[1]) {
          case 0 -> partial(byX, byGamma);
          case 1 -> sigma.times(partial(byX + 2, byGamma));
          default -> partial(2, 0).plus(sigma.square().times(partial(4, 0)));
        };
    for (int k = 0; k <= orders[0] + orders[1] + orders[2]; k++) {
      scaled = scaled.over(unit);
    }
    Rule isInside = both(call(">=", Y, ZERO), call(">=", Z, ZERO));
    return orResult(isInside, orders[2] == 2 ? scaled.negate() : scaled);
  }

  /** With a tiny gamma, it is the normal density plus a multiple of gamma. */
  private Rule partial(int byX, int byGamma) {
    Rule isNarrow = call("<", gamma, slight);
    if (byGamma == 1) {
      return atAnyX(byX, 1, where(isNarrow, ZERO, gamma));
    }
    Rule wings = gamma.times(atAnyX(byX, 1, onlyIf(isNarrow, ZERO)));
    return where(isNarrow, normal(byX).plus(wings), atAnyX(byX, 0, where(isNarrow, NAN, gamma)));
  }

  /** It is even in x. */
  private Rule atAnyX(int byX, int byGamma, Rule width) {
    Rule spread = where(isTiny(sigma), ZERO, sigma);
    Rule plain = call(narrow(byX, byGamma), where(isTiny(x), ZERO, x), spread, width);
    if (byX % 2 == 0) {
      return plain;
    }
    Rule slope = call(narrow(byX + 1, byGamma), onlyIf(isTiny(x), ZERO), spread, width);
    return where(isTiny(x), x.times(slope), plain);
  }

  private static Op narrow(int byX, int byGamma) {
    return PartialFamily.VOIGT.narrow(new int[] {byX, 0, byGamma}, false);
  }

  /** A derivative of the normal density, by the recurrence of Hermite's polynomials. */
  private Rule normal(int order) {
    Rule z = x.over(sigma);
    Rule older = ZERO;
    Rule derivative = exp(z.square().times(-0.5)).times(ErrorFunction.NORMAL_PEAK).over(sigma);
    for (int k = 0; k < order; k++) {
      Rule next = x.times(derivative).plus(older.times(k)).over(sigma.square()).negate();
      older = derivative;
      derivative = next;
    }
    return where(call("==", sigma, ZERO), ZERO, derivative);
  }
}
