package io.github.dualjit.runtime;

import io.github.dualjit.kernel.JacobianKernel;
import java.util.Map;
import java.util.concurrent.Executor;

/** The ports of a Jacobian. */
public class JacobianBase extends KernelBase implements JacobianKernel {
  public JacobianBase(Plan plan, BoundInputs inputs) {
    super(plan, inputs);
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
  public final JacobianKernel withData(Map<String, ?> data) {
    return (JacobianKernel) bind(data);
  }

  @Override
  public final JacobianKernel withExecutor(Executor executor) {
    return (JacobianKernel) bind(executor);
  }

  @Override
  protected KernelBase rebound(Plan plan, BoundInputs inputs) {
    return new JacobianBase(plan, inputs);
  }
}
