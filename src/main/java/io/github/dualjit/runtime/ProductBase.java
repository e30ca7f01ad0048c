package io.github.dualjit.runtime;

import io.github.dualjit.kernel.ProductKernel;
import java.util.Map;
import java.util.concurrent.Executor;

/** The ports of a product with a Jacobian, on either side. */
public class ProductBase extends KernelBase implements ProductKernel {
  public ProductBase(Plan plan, BoundInputs inputs) {
    super(plan, inputs);
  }

  @Override
  public final void evaluate(double[] x, double[] vector, double[] values, double[] product) {
    call(x, vector, values, product);
  }

  @Override
  public final void evaluate(float[] x, float[] vector, float[] values, float[] product) {
    callWithFloats(x, vector, values, product);
  }

  @Override
  public final ProductKernel withParameters(double... values) {
    return (ProductKernel) bind(values);
  }

  @Override
  public final ProductKernel withData(Map<String, ?> data) {
    return (ProductKernel) bind(data);
  }

  @Override
  public final ProductKernel withExecutor(Executor executor) {
    return (ProductKernel) bind(executor);
  }

  @Override
  protected KernelBase rebound(Plan plan, BoundInputs inputs) {
    return new ProductBase(plan, inputs);
  }
}
