package io.github.dualjit.op;

/** Evaluates one entry and its local derivatives the way a kernel is meant to. */
public enum LocalCalculus {
  DOUBLE(false, false),
  SINGLE(true, false),
  DOUBLE_IN_LOOPS(false, true),
  SINGLE_IN_LOOPS(true, true);

  private final boolean single;
  private final boolean looped;

  LocalCalculus(boolean single, boolean looped) {
    this.single = single;
    this.looped = looped;
  }

  static LocalCalculus of(boolean single, boolean looped) {
    if (looped) {
      return single ? SINGLE_IN_LOOPS : DOUBLE_IN_LOOPS;
    }
    return single ? SINGLE : DOUBLE;
  }

  double round(double x) {
    return single ? (float) x : x;
  }

  /** The unit of the error bounds, which loops may double. */
  double unit(double x) {
    return (looped ? 2 : 1) * (single ? Math.ulp((float) x) : Math.ulp(x));
  }

  // A float instruction gives the same as the double one, rounded.
  public double value(Op op, double... arguments) {
    if (op.expansion() != null) {
      return evaluate(op.expansion(), arguments, Double.NaN);
    }
    Op form = looped ? op.inLoops() : op;
    return round((single ? form.inSinglePrecision() : form).evaluate(arguments));
  }

  public double slope(Op op, int k, double... arguments) {
    Rule taken = op.taken(k);
    boolean dropped = taken != null && evaluate(taken, arguments, value(op, arguments)) == 0;
    return dropped ? 0 : factor(op, op.carefulSlope(k), arguments);
  }

  public double curvature(Op op, int k, int l, double... arguments) {
    return factor(op, op.curvature(k, l), arguments);
  }

  /** The value, the slopes, and the lower triangle of the curvatures by rows. */
  double[] all(Op op, double... arguments) {
    int n = op.arity();
    double[] results = new double[(n + 1) * (n + 2) / 2];
    results[0] = value(op, arguments);
    int next = n + 1;
    for (int k = 0; k < n; k++) {
      results[k + 1] = slope(op, k, arguments);
      for (int l = 0; l <= k; l++) {
        results[next++] = curvature(op, k, l, arguments);
      }
    }
    return results;
  }

  private double factor(Op op, Rule rule, double[] arguments) {
    if (rule == null) {
      return 0;
    }
    double result = value(op, arguments);
    return op.needsDomainCheck() && Double.isNaN(result)
        ? Double.NaN
        : evaluate(rule, arguments, result);
  }

  private double evaluate(Rule rule, double[] arguments, double result) {
    if (rule.kind() != Rule.Kind.CALL) {
      return round(RuleCalculus.evaluate(rule, arguments, result));
    }
    double[] operands = new double[rule.operands().size()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = evaluate(rule.operands().get(i), arguments, result);
    }
    return value(rule.op(), operands);
  }
}
