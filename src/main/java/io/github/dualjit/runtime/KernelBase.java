package io.github.dualjit.runtime;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.kernel.Kernel;
import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.math.Reals;
import io.github.dualjit.program.Program;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Checks a call and runs a program. Each kernel type is a subclass that names the ports. As it
 * stands it interprets; a generated subclass overrides {@link #steps}, or {@link #run} if the
 * program needs no scratch memory, and {@link #rebound}. A structured model's generated code is in
 * its plan's evaluator.
 */
public abstract class KernelBase extends Part implements Kernel {
  /** Stands in a port that is not used. */
  public static final double[] UNUSED = {};

  final Plan plan;
  final BoundInputs inputs;
  private final @Nullable Object parameters;
  // The point's length if double arrays can be run as they are, or else -1.
  private final int directLength;
  private final int vectorLength;
  private final int firstLength;
  private final int secondLength;

  KernelBase(Plan plan, BoundInputs inputs) {
    this.plan = plan;
    this.inputs = inputs;
    parameters = inputs.parameters;
    directLength = parameters instanceof double[] ? plan.length(0) : -1;
    vectorLength = plan.length(1);
    firstLength = plan.length(2);
    secondLength = plan.length(3);
  }

  /** A kernel of this class with other inputs. */
  protected abstract KernelBase rebound(Plan plan, BoundInputs inputs);

  public final Binding binding() {
    return inputs.binding;
  }

  public final Sparsity layout() {
    requireSizes();
    return Objects.requireNonNull(plan.layout);
  }

  @Override
  public final int variableCount() {
    return inputs.binding.variableCount();
  }

  @Override
  public final int outputCount() {
    return inputs.binding.outputCount();
  }

  /** Until the sizes are bound, no argument can be checked. */
  final void requireSizes() {
    if (plan.layout == null) {
      inputs.require();
    }
  }

  final KernelBase bind(double[] values) {
    return with(inputs.with(values));
  }

  final KernelBase bind(Map<String, ?> data) {
    return with(inputs.with(data));
  }

  final KernelBase bind(Executor executor) {
    return with(inputs.with(executor));
  }

  final KernelBase with(BoundInputs next) {
    return rebound(plan.planner == null ? plan : plan.planner.plan(next, plan), next);
  }

  @Override
  public void steps(Object x, Object v, Object a, Object b, Object values, Object[] arrays) {
    Objects.requireNonNull(plan.interpreter).steps(x, v, a, b, values, arrays);
  }

  /** Runs the program on arrays that are known to be right, and returns its result. */
  public double run(Object x, Object v, Object a, Object b, Object values) {
    if (plan.evaluator != null) {
      return plan.evaluator.run(x, v, a, b, values);
    }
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
    return inputs.isSingle() ? runNarrowed(x, v, a, b, values) : run(x, v, a, b, values);
  }

  final float callWithFloats(Object x, Object v, Object a, Object b) {
    Argument.checkFloatsAllowed(inputs.isSingle());
    return (float) run(x, v, a, b, check(x, v, a, b));
  }

  private Object check(Object x, Object v, Object a, Object b) {
    requireSizes();
    plan.arguments.get(0).check(x);
    plan.arguments.get(1).check(v);
    plan.arguments.get(2).check(a);
    plan.arguments.get(3).check(b);
    checkDistinct(2, a, 0, x);
    checkDistinct(2, a, 1, v);
    checkDistinct(3, b, 0, x);
    checkDistinct(3, b, 1, v);
    checkDistinct(3, b, 2, a);
    return inputs.require();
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
