package io.github.dualjit.runtime;

import io.github.dualjit.kernel.LagrangianKernel;
import org.jspecify.annotations.Nullable;

/** The ports of the Hessian of a weighted sum. */
public class LagrangianBase extends Kernel implements LagrangianKernel {
  public LagrangianBase(Plan plan, @Nullable Object parameters) {
    super(plan, parameters);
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
  protected Kernel rebound(Plan plan, Object values) {
    return new LagrangianBase(plan, values);
  }
}
