package io.github.dualjit.runtime;

import io.github.dualjit.kernel.ProductKernel;
import org.jspecify.annotations.Nullable;

/** The ports of a product with a Jacobian, on either side. */
public class ProductBase extends Kernel implements ProductKernel {
  public ProductBase(Plan plan, @Nullable Object parameters) {
    super(plan, parameters);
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
  protected Kernel rebound(Plan plan, Object values) {
    return new ProductBase(plan, values);
  }
}
