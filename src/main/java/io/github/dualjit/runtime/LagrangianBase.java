package io.github.dualjit.runtime;

import io.github.dualjit.kernel.LagrangianKernel;
import java.util.Map;
import java.util.concurrent.Executor;

/** The ports of the Hessian of a weighted sum. */
public class LagrangianBase extends KernelBase implements LagrangianKernel {
  public LagrangianBase(Plan plan, BoundInputs inputs) {
    super(plan, inputs);
  }

  @Override
  public final double evaluate(double[] x, double[] weights, double[] gradient, double[] entries) {
    return call(x, weights, gradient, entries);
  }

  @Override
  public final float evaluate(float[] x, float[] weights, float[] gradient, float[] entries) {
    return callWithFloats(x, weights, gradient, entries);
  }

  @Override
  public final LagrangianKernel withParameters(double... values) {
    return (LagrangianKernel) bind(values);
  }

  @Override
  public final LagrangianKernel withData(Map<String, ?> data) {
    return (LagrangianKernel) bind(data);
  }

  @Override
  public final LagrangianKernel withExecutor(Executor executor) {
    return (LagrangianKernel) bind(executor);
  }

  @Override
  protected KernelBase rebound(Plan plan, BoundInputs inputs) {
    return new LagrangianBase(plan, inputs);
  }
}
