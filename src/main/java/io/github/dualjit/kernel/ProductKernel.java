package io.github.dualjit.kernel;

import java.util.Map;
import java.util.concurrent.Executor;

/**
 * Multiplies a model's Jacobian {@code J} and a vector {@code v}, without forming the Jacobian.
 *
 * <pre>{@code
 * ProductKernel f = Jit.standard().jacobianTimesVector(Formula.parse("x^2 * y"));
 * double[] values = new double[1], product = new double[1];
 * f.evaluate(new double[] {3, 2}, new double[] {1, -1}, values, product); // [18], [3]
 * }</pre>
 *
 * <p>{@code Jit.jacobianTimesVector} computes {@code J v}: the vector has an entry for each
 * variable, and the product one for each output. {@code Jit.vectorTimesJacobian} computes {@code
 * v'J}: the vector has an entry for each output, and the product one for each variable.
 *
 * <p>Under {@link NanMode#MASKED} a zero in the vector masks like a zero partial: its variable (in
 * {@code J v}) or its output (in {@code v'J}) contributes exactly zero.
 *
 * <p>A kernel is immutable: threads may share it, and a user's function may call it again. It
 * allocates nothing per call and never throws because of a number. The caller owns every array; all
 * of each output is written and none is kept. A bad argument is refused before anything is written.
 * The {@linkplain io.github.dualjit.kernel package} has the whole contract.
 *
 * <p>This interface is not for users to implement, and it may gain methods.
 */
public interface ProductKernel extends Kernel {
  /**
   * Computes the outputs and the product.
   *
   * @param x the variables, in the model's order
   * @param vector the vector to multiply by
   * @param values receives one value for each output
   * @param product receives {@code J v} or {@code v'J}
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  void evaluate(double[] x, double[] vector, double[] values, double[] product);

  /**
   * The form of {@link #evaluate(double[], double[], double[], double[])} that neither narrows nor
   * widens.
   *
   * @param x the variables, in the model's order
   * @param vector the vector to multiply by
   * @param values receives one value for each output
   * @param product receives {@code J v} or {@code v'J}
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  void evaluate(float[] x, float[] vector, float[] values, float[] product);

  /**
   * Binds the parameters, without compiling again.
   *
   * @param values one for each of the model's parameters, in its order; they are copied
   * @return a kernel of the same generated class; this one is unchanged
   * @throws IllegalArgumentException if the number of values is wrong
   * @throws NullPointerException if the array is null
   */
  @Override
  ProductKernel withParameters(double... values);

  @Override
  ProductKernel withData(Map<String, ?> data);

  @Override
  ProductKernel withExecutor(Executor executor);
}
