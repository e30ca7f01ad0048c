package io.github.dualjit.runtime;

import io.github.dualjit.kernel.JacobianKernel;
import org.jspecify.annotations.Nullable;

/** The ports of a Jacobian. */
public class JacobianBase extends Kernel implements JacobianKernel {
  public JacobianBase(Plan plan, @Nullable Object parameters) {
    super(plan, parameters);
  }

  @Override
  public final void evaluate(double[] x, double[] values, double[] entries) {
    call(x, UNUSED, values, entries);
  }

  @Override
  public final void evaluate(float[] x, float[] values, float[] entries) {
    callWithFloats(x, UNUSED, values, entries);
  }

  @Override
  public final JacobianKernel withParameters(double... values) {
    return (JacobianKernel) bind(values);
  }

  @Override
  protected Kernel rebound(Plan plan, Object values) {
    return new JacobianBase(plan, values);
  }
}
