package io.github.dualjit.runtime;

import io.github.dualjit.kernel.HessianProductKernel;
import java.util.Map;
import java.util.concurrent.Executor;

/** The ports of a product with a Hessian. */
public class HessianProductBase extends KernelBase implements HessianProductKernel {
  public HessianProductBase(Plan plan, BoundInputs inputs) {
    super(plan, inputs);
  }

  @Override
  public final double evaluate(double[] x, double[] vector, double[] gradient, double[] product) {
    return call(x, vector, gradient, product);
  }

  @Override
  public final float evaluate(float[] x, float[] vector, float[] gradient, float[] product) {
    return callWithFloats(x, vector, gradient, product);
  }

  @Override
  public final HessianProductKernel withParameters(double... values) {
    return (HessianProductKernel) bind(values);
  }

  @Override
  public final HessianProductKernel withData(Map<String, ?> data) {
    return (HessianProductKernel) bind(data);
  }

  @Override
  public final HessianProductKernel withExecutor(Executor executor) {
    return (HessianProductKernel) bind(executor);
  }

  @Override
  protected KernelBase rebound(Plan plan, BoundInputs inputs) {
    return new HessianProductBase(plan, inputs);
  }
}
