package io.github.dualjit.op;

import static io.github.dualjit.op.Entry.internal;
import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.number;
import static io.github.dualjit.op.Rule.where;

/**
 * Powers that need no call of {@code pow}. Each form rounds at most four times, and none of its
 * steps leaves the range of normal numbers long before its result does.
 */
final class ConstantPowers {
  private ConstantPowers() {}

  static void define() {
    Ops.addPower(0, internal("^0", 1).expandsTo(ONE).hidingNaN());
    Ops.addPower(1, internal("^1", 1).expandsTo(X).slopes(ONE).checkingDomain());
    Rule square = X.square();
    power("^3", 3, square.times(X), square.times(3), X.times(6));
    power("^4", 4, square.square(), X.times(4).times(square), square.times(12));

    Rule inverse = ONE.over(X);
    falling("^-1", -1, inverse, RESULT.square().negate(), X);
    falling("^-2", -2, inverse.square(), RESULT.times(-2).over(X), X);
    falling("^-3", -3, inverse.over(square), number(-3).over(square).over(square), X);
    falling("^-4", -4, ONE.over(square).over(square), RESULT.times(-4).over(X), X);

    // Unlike sqrt, pow takes -0.0 and -Infinity as positive.
    Rule size = X.abs();
    Rule base = where(call("==", X, number(Double.NEGATIVE_INFINITY)), size, X);
    Rule root = call("sqrt", base).abs();
    falling("^0.5", 0.5, root, number(0.5).over(root), size);
    falling("^-0.5", -0.5, ONE.over(root), RESULT.times(-0.5).over(size), size);
    power("^1.5", 1.5, size.times(root), root.times(1.5), number(0.75).over(root));
    falling("^-1.5", -1.5, ONE.over(root).over(size), number(-1.5).over(root).over(square), size);
  }

  /** For a slope that falls off, and so can be divided by the base once more. */
  private static void falling(String name, double exponent, Rule value, Rule slope, Rule base) {
    power(name, exponent, value, slope, slope.times(exponent - 1).over(base));
  }

  private static void power(String name, double exponent, Rule value, Rule slope, Rule curvature) {
    Entry entry = internal(name, 1).expandsTo(value).slopes(slope).curvatures(curvature);
    Ops.addPower(exponent, entry.decaying(X, 1 - exponent, 2 - exponent));
  }
}
