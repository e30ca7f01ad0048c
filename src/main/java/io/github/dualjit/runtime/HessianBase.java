package io.github.dualjit.runtime;

import io.github.dualjit.kernel.HessianKernel;
import org.jspecify.annotations.Nullable;

/** The ports of a Hessian. */
public class HessianBase extends Kernel implements HessianKernel {
  public HessianBase(Plan plan, @Nullable Object parameters) {
    super(plan, parameters);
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
  protected Kernel rebound(Plan plan, Object values) {
    return new HessianBase(plan, values);
  }
}
