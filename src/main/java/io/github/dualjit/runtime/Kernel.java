package io.github.dualjit.runtime;

import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.math.Reals;
import io.github.dualjit.program.Program;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Checks a call and runs a program. Each kernel type is a subclass that names the ports. As it
 * stands it interprets; a generated subclass overrides {@link #steps}, or {@link #run} if the
 * program needs no scratch memory, and {@link #rebound}.
 */
public abstract class Kernel extends Part {
  /** Stands in a port that is not used. */
  static final double[] UNUSED = {};

  final Plan plan;
  private final @Nullable Object parameters;
  // The point's length if double arrays can be run as they are, or else -1.
  private final int directLength;
  private final int vectorLength;
  private final int firstLength;
  private final int secondLength;

  Kernel(Plan plan, @Nullable Object parameters) {
    this.plan = plan;
    this.parameters = parameters;
    directLength = parameters instanceof double[] ? plan.length(0) : -1;
    vectorLength = plan.length(1);
    firstLength = plan.length(2);
    secondLength = plan.length(3);
  }

  /** A kernel of this class with other parameters. */
  protected abstract Kernel rebound(Plan plan, Object values);

  public final Sparsity layout() {
    return plan.layout;
  }

  final Kernel bind(double[] values) {
    return rebound(plan, plan.parameters.bind(values));
  }

  final @Nullable Object boundParameters() {
    return parameters;
  }

  @Override
  public void steps(Object x, Object v, Object a, Object b, Object values, Object[] arrays) {
    Objects.requireNonNull(plan.interpreter).steps(x, v, a, b, values, arrays);
  }

  /** Runs the program on arrays that are known to be right, and returns its result. */
  public double run(Object x, Object v, Object a, Object b, Object values) {
    double result;
    double check;
    Pool.Lease<Object[]> lease = plan.lease();
    try {
      Object[] arrays = lease.item();
      steps(x, v, a, b, values, arrays);
      result = Reals.get(arrays[Program.SCALARS], Program.RESULT);
      check = Reals.get(arrays[Program.SCALARS], Program.CHECK);
    } finally {
      lease.release();
    }
    if (!Double.isFinite(check)) {
      redo(x, v, a, b, values);
    }
    return result;
  }

  protected final void redo(Object x, Object v, Object a, Object b, Object values) {
    plan.definition.redo(x, v, a, b, values);
  }

  /** The usual call. Once this is inlined, the tests on unused ports fold away. */
  @SuppressWarnings("NullAway") // directLength is -1 while the parameters are null
  final double call(double[] x, double[] v, double[] a, double[] b) {
    if (x != null
        && x.length == directLength
        && (v == UNUSED || (v != null && v.length == vectorLength && v != a && v != b))
        && (a == UNUSED || (a != null && a.length == firstLength && a != x))
        && (b == UNUSED || (b != null && b.length == secondLength && b != x && b != a))) {
      return run(x, v, a, b, parameters);
    }
    Object values = check(x, v, a, b);
    return plan.parameters.single() ? runNarrowed(x, v, a, b, values) : run(x, v, a, b, values);
  }

  final float callWithFloats(Object x, Object v, Object a, Object b) {
    Argument.checkFloatsAllowed(plan.parameters.single());
    return (float) run(x, v, a, b, check(x, v, a, b));
  }

  private Object check(Object x, Object v, Object a, Object b) {
    plan.arguments.get(0).check(x);
    plan.arguments.get(1).check(v);
    plan.arguments.get(2).check(a);
    plan.arguments.get(3).check(b);
    checkDistinct(2, a, 0, x);
    checkDistinct(2, a, 1, v);
    checkDistinct(3, b, 0, x);
    checkDistinct(3, b, 1, v);
    checkDistinct(3, b, 2, a);
    return plan.parameters.require(parameters);
  }

  private void checkDistinct(int port, Object output, int otherPort, Object other) {
    Argument.checkDistinct(
        plan.arguments.get(port).name(), output, plan.arguments.get(otherPort).name(), other);
  }

  private double runNarrowed(double[] x, double[] v, double[] a, double[] b, Object values) {
    Pool.Lease<Object[]> lease = plan.narrowed.lease();
    try {
      Object[] floats = lease.item();
      Reals.copy(x, 0, floats[0], 0, x.length);
      Reals.copy(v, 0, floats[1], 0, v.length);
      double result = run(floats[0], floats[1], floats[2], floats[3], values);
      Reals.copy(floats[2], 0, a, 0, a.length);
      Reals.copy(floats[3], 0, b, 0, b.length);
      return result;
    } finally {
      lease.release();
    }
  }
}
