package io.github.dualjit.runtime;

import io.github.dualjit.kernel.HessianKernel;
import java.util.Map;
import java.util.concurrent.Executor;

/** The ports of a Hessian. */
public class HessianBase extends KernelBase implements HessianKernel {
  public HessianBase(Plan plan, BoundInputs inputs) {
    super(plan, inputs);
  }

  @Override
  public final double evaluate(double[] x, double[] gradient, double[] entries) {
    return call(x, UNUSED, gradient, entries);
  }

  @Override
  public final float evaluate(float[] x, float[] gradient, float[] entries) {
    return callWithFloats(x, UNUSED, gradient, entries);
  }

  @Override
  public final HessianKernel withParameters(double... values) {
    return (HessianKernel) bind(values);
  }

  @Override
  public final HessianKernel withData(Map<String, ?> data) {
    return (HessianKernel) bind(data);
  }

  @Override
  public final HessianKernel withExecutor(Executor executor) {
    return (HessianKernel) bind(executor);
  }

  @Override
  protected KernelBase rebound(Plan plan, BoundInputs inputs) {
    return new HessianBase(plan, inputs);
  }
}
