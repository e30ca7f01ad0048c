package io.github.dualjit.runtime;

import io.github.dualjit.kernel.HessianProductKernel;
import org.jspecify.annotations.Nullable;

/** The ports of a product with a Hessian. */
public class HessianProductBase extends Kernel implements HessianProductKernel {
  public HessianProductBase(Plan plan, @Nullable Object parameters) {
    super(plan, parameters);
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
  protected Kernel rebound(Plan plan, Object values) {
    return new HessianProductBase(plan, values);
  }
}
