package io.github.dualjit.runtime;

import io.github.dualjit.kernel.GradientKernel;
import java.util.Map;
import java.util.concurrent.Executor;

/** The ports of a gradient. */
public class GradientBase extends KernelBase implements GradientKernel {
  public GradientBase(Plan plan, BoundInputs inputs) {
    super(plan, inputs);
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
  public final GradientKernel withData(Map<String, ?> data) {
    return (GradientKernel) bind(data);
  }

  @Override
  public final GradientKernel withExecutor(Executor executor) {
    return (GradientKernel) bind(executor);
  }

  @Override
  protected KernelBase rebound(Plan plan, BoundInputs inputs) {
    return new GradientBase(plan, inputs);
  }
}
