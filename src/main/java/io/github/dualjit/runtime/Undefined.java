package io.github.dualjit.runtime;

import io.github.dualjit.math.Reals;

/** Ends a call at a point where the method throws, or passes a limit. Its results are all NaN. */
public final class Undefined extends RuntimeException {
  @SuppressWarnings("StaticAssignmentOfThrowable") // A call may not allocate.
  static final Undefined INSTANCE = new Undefined();

  private static final long serialVersionUID = 1;

  private Undefined() {
    super(null, null, false, false);
  }

  /** An evaluator that gives those results. */
  public static Evaluator asNaN(Evaluator evaluator) {
    return new Evaluator() {
      @Override
      public double run(Object x, Object v, Object a, Object b, Object parameters) {
        try {
          return evaluator.run(x, v, a, b, parameters);
        } catch (Undefined e) {
          Reals.fill(a, Double.NaN);
          Reals.fill(b, Double.NaN);
          return Double.NaN;
        }
      }
    };
  }
}
