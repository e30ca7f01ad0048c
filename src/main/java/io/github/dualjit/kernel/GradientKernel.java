package io.github.dualjit.kernel;

import java.util.Map;
import java.util.concurrent.Executor;

/**
 * Computes the value and the gradient of a model with one output.
 *
 * <pre>{@code
 * GradientKernel f = Jit.standard().gradient(Formula.parse("x^2 * y"));
 * double[] gradient = new double[2];
 * double value = f.evaluate(new double[] {3, 2}, gradient); // 18, [12, 9]
 * }</pre>
 *
 * <p>A kernel is immutable: threads may share it, and a user's function may call it again. It
 * allocates nothing per call and never throws because of a number. The caller owns every array; all
 * of each output is written and none is kept. A bad argument is refused before anything is written.
 * The {@linkplain io.github.dualjit.kernel package} has the whole contract.
 *
 * <p>This interface is not for users to implement, and it may gain methods.
 */
public interface GradientKernel extends Kernel {
  /**
   * Computes the value and the gradient.
   *
   * @param x the variables, in the model's order
   * @param gradient receives one partial for each variable
   * @return the value
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  double evaluate(double[] x, double[] gradient);

  /**
   * The form of {@link #evaluate(double[], double[])} that neither narrows nor widens.
   *
   * @param x the variables, in the model's order
   * @param gradient receives one partial for each variable
   * @return the value
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  float evaluate(float[] x, float[] gradient);

  /**
   * Binds the parameters, without compiling again.
   *
   * @param values one for each of the model's parameters, in its order; they are copied
   * @return a kernel of the same generated class; this one is unchanged
   * @throws IllegalArgumentException if the number of values is wrong
   * @throws NullPointerException if the array is null
   */
  @Override
  GradientKernel withParameters(double... values);

  @Override
  GradientKernel withData(Map<String, ?> data);

  @Override
  GradientKernel withExecutor(Executor executor);
}
