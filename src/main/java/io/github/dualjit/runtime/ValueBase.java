package io.github.dualjit.runtime;

import io.github.dualjit.kernel.ValueKernel;
import java.util.Map;
import java.util.concurrent.Executor;

/** The ports of a value. A lone output is returned by the program rather than stored. */
public class ValueBase extends KernelBase implements ValueKernel {
  private final int outputs;

  public ValueBase(Plan plan, BoundInputs inputs) {
    super(plan, inputs);
    outputs = plan.layout == null ? -1 : plan.layout.rowCount();
  }

  @Override
  public final double evaluate(double[] x) {
    checkOneOutput();
    return call(x, UNUSED, UNUSED, UNUSED);
  }

  @Override
  public final float evaluate(float[] x) {
    checkOneOutput();
    return callWithFloats(x, UNUSED, UNUSED, UNUSED);
  }

  @Override
  public final void evaluate(double[] x, double[] values) {
    if (outputs == 1) {
      checkLoneValue(x, values);
      values[0] = evaluate(x);
    } else {
      call(x, UNUSED, values, UNUSED);
    }
  }

  @Override
  public final void evaluate(float[] x, float[] values) {
    if (outputs == 1) {
      checkLoneValue(x, values);
      values[0] = evaluate(x);
    } else {
      callWithFloats(x, UNUSED, values, UNUSED);
    }
  }

  private void checkOneOutput() {
    if (outputs != 1) {
      requireSizes();
      throw new IllegalStateException(
          "evaluate(x) needs a model with 1 output, but this one has "
              + outputs
              + "; call evaluate(x, values)");
    }
  }

  private static void checkLoneValue(Object x, Object values) {
    Argument.checkLength("values", values, 1, "output");
    Argument.checkDistinct("values", values, "x", x);
  }

  @Override
  public final ValueKernel withParameters(double... values) {
    return (ValueKernel) bind(values);
  }

  @Override
  public final ValueKernel withData(Map<String, ?> data) {
    return (ValueKernel) bind(data);
  }

  @Override
  public final ValueKernel withExecutor(Executor executor) {
    return (ValueKernel) bind(executor);
  }

  @Override
  protected KernelBase rebound(Plan plan, BoundInputs inputs) {
    return new ValueBase(plan, inputs);
  }
}
