package io.github.dualjit.runtime;

import io.github.dualjit.kernel.GradientKernel;
import org.jspecify.annotations.Nullable;

/** The ports of a gradient. */
public class GradientBase extends Kernel implements GradientKernel {
  public GradientBase(Plan plan, @Nullable Object parameters) {
    super(plan, parameters);
  }

  @Override
  public final double evaluate(double[] x, double[] gradient) {
    return call(x, UNUSED, gradient, UNUSED);
  }

  @Override
  public final float evaluate(float[] x, float[] gradient) {
    return callWithFloats(x, UNUSED, gradient, UNUSED);
  }

  @Override
  public final GradientKernel withParameters(double... values) {
    return (GradientKernel) bind(values);
  }

  @Override
  protected Kernel rebound(Plan plan, Object values) {
    return new GradientBase(plan, values);
  }
}
