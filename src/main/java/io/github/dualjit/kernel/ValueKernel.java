package io.github.dualjit.kernel;

import java.util.Map;
import java.util.concurrent.Executor;

/**
 * Computes a model's outputs, without derivatives.
 *
 * <pre>{@code
 * ValueKernel f = Jit.standard().value(Formula.parse("hypot(x, y)"));
 * double value = f.evaluate(new double[] {3, 4}); // 5
 * }</pre>
 *
 * <p>A kernel is immutable: threads may share it, and a user's function may call it again. It
 * allocates nothing per call and never throws because of a number. The caller owns every array; all
 * of each output is written and none is kept. A bad argument is refused before anything is written.
 * The {@linkplain io.github.dualjit.kernel package} has the whole contract.
 *
 * <p>This interface is not for users to implement, and it may gain methods.
 */
public interface ValueKernel extends Kernel {
  /**
   * Computes the only output.
   *
   * @param x the variables, in the model's order
   * @return the value
   * @throws IllegalArgumentException if an array has the wrong length
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the model has several outputs or parameters are unbound
   */
  double evaluate(double[] x);

  /**
   * The form of {@link #evaluate(double[])} that neither narrows nor widens.
   *
   * @param x the variables, in the model's order
   * @return the value
   * @throws IllegalArgumentException if an array has the wrong length
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or the model
   *     has several outputs or parameters are unbound
   */
  float evaluate(float[] x);

  /**
   * Computes every output.
   *
   * @param x the variables, in the model's order
   * @param values receives one value for each output
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  void evaluate(double[] x, double[] values);

  /**
   * The form of {@link #evaluate(double[], double[])} that neither narrows nor widens.
   *
   * @param x the variables, in the model's order
   * @param values receives one value for each output
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  void evaluate(float[] x, float[] values);

  /**
   * Binds the parameters, without compiling again.
   *
   * @param values one for each of the model's parameters, in its order; they are copied
   * @return a kernel of the same generated class; this one is unchanged
   * @throws IllegalArgumentException if the number of values is wrong
   * @throws NullPointerException if the array is null
   */
  @Override
  ValueKernel withParameters(double... values);

  @Override
  ValueKernel withData(Map<String, ?> data);

  @Override
  ValueKernel withExecutor(Executor executor);
}
