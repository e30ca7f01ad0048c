package io.github.dualjit.op;

import static io.github.dualjit.op.Entry.function;
import static io.github.dualjit.op.Ops.add;
import static io.github.dualjit.op.Rule.ONE;
import static io.github.dualjit.op.Rule.RESULT;
import static io.github.dualjit.op.Rule.X;
import static io.github.dualjit.op.Rule.Y;
import static io.github.dualjit.op.Rule.ZERO;
import static io.github.dualjit.op.Rule.call;
import static io.github.dualjit.op.Rule.helper;
import static io.github.dualjit.op.Rule.number;
import static io.github.dualjit.op.Rule.where;

import io.github.dualjit.math.LogAddExp;

/**
 * The functions of log-likelihoods. Their values are formulas, so that they share an exponential or
 * a logarithm with their derivatives, and loops get its whole-block form.
 */
final class StatisticalOps {
  private StatisticalOps() {}

  static void define() {
    add(logistic());
    add(softplus());
    add(logaddexp());
    add(xlogy());
  }

  private static Entry logistic() {
    Rule odds = call("exp", X.negate());
    Rule slope = ONE.over(ONE.over(odds).plus(odds).plus(number(2)));
    return function("logistic", 1, "sigmoid", "expit")
        .expandsTo(ONE.over(ONE.plus(odds)))
        .slopes(RESULT.times(call("logistic", X.negate())))
        .carefully(slope)
        .curvatures(slope.times(call("tanh", X.times(-0.5))));
  }

  private static Entry softplus() {
    Rule ratio = call("exp", X.abs().negate());
    Rule total = ONE.plus(ratio);
    // log1p(ratio): the second term restores what the rounding of the total lost.
    Rule gain = call("log", total).plus(ratio.minus(total.minus(ONE)).over(total));
    return function("softplus", 1)
        .expandsTo(call("max", X, ZERO).plus(gain))
        .slopes(call("logistic", X))
        .carefully(where(call("<", X, ZERO), ratio, ONE).over(total))
        .curvatures(ratio.over(total.square()));
  }

  private static Entry logaddexp() {
    Rule ratio = helper(LogAddExp.class, "ratio", X, Y);
    Rule bend = ratio.over(ONE.plus(ratio).square());
    return function("logaddexp", 2)
        .expandsTo(helper(LogAddExp.class, "logAddExp", X, Y, ratio))
        .slopes(call("logistic", X.minus(Y)), call("logistic", Y.minus(X)))
        .carefully(
            helper(LogAddExp.class, "share", X, Y, ratio),
            helper(LogAddExp.class, "share", Y, X, ratio))
        .curvatures(bend, bend.negate(), bend);
  }

  private static Entry xlogy() {
    Rule log = call("log", Y);
    Rule weightless = call("==", X, ZERO);
    // Adding zero gives y = -0.0 the same limits as +0.0.
    Rule y = Y.plus(ZERO);
    return function("xlogy", 2)
        .expandsTo(where(call("&&", weightless, call("==", Y, Y)), ZERO, X.times(log)))
        .slopes(log, where(weightless, ZERO, X.over(Y)))
        .carefully(null, where(weightless, ZERO, X.over(y)))
        .curvatures(null, ONE.over(y), where(weightless, ZERO, X.over(y).over(y).negate()))
        .decaying(Y.orInfiniteIfFaint(X, X.over(Y)), 2, 4)
        .checkingDomain();
  }
}
