package io.github.dualjit.kernel;

import java.util.Map;
import java.util.concurrent.Executor;

/**
 * Computes the value, gradient and Hessian, dense or sparse, of a model with one output.
 *
 * <pre>{@code
 * HessianKernel f = Jit.standard().hessian(Formula.parse("x^2 * y"));
 * double[] gradient = new double[2], entries = new double[4];
 * f.evaluate(new double[] {3, 2}, gradient, entries); // 18, [12, 9], [4, 6, 6, 0]
 * }</pre>
 *
 * <p>A dense Hessian is the full symmetric matrix, row-major. A sparse one is the lower triangle,
 * sorted by row, then column, without duplicates.
 *
 * <p>A kernel is immutable: threads may share it, and a user's function may call it again. It
 * allocates nothing per call and never throws because of a number. The caller owns every array; all
 * of each output is written and none is kept. A bad argument is refused before anything is written.
 * The {@linkplain io.github.dualjit.kernel package} has the whole contract.
 *
 * <p>This interface is not for users to implement, and it may gain methods.
 */
public interface HessianKernel extends Kernel {
  /**
   * Computes the value, the gradient and the Hessian.
   *
   * @param x the variables, in the model's order
   * @param gradient receives one partial for each variable
   * @param entries receives the entries, in the order of {@link #layout()}
   * @return the value
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  double evaluate(double[] x, double[] gradient, double[] entries);

  /**
   * The form of {@link #evaluate(double[], double[], double[])} that neither narrows nor widens.
   *
   * @param x the variables, in the model's order
   * @param gradient receives one partial for each variable
   * @param entries receives the entries, in the order of {@link #layout()}
   * @return the value
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  float evaluate(float[] x, float[] gradient, float[] entries);

  /**
   * Tells where each entry belongs.
   *
   * @return the pattern, which is the same at every point
   */
  Sparsity layout();

  /**
   * Binds the parameters, without compiling again.
   *
   * @param values one for each of the model's parameters, in its order; they are copied
   * @return a kernel of the same generated class; this one is unchanged
   * @throws IllegalArgumentException if the number of values is wrong
   * @throws NullPointerException if the array is null
   */
  @Override
  HessianKernel withParameters(double... values);

  @Override
  HessianKernel withData(Map<String, ?> data);

  @Override
  HessianKernel withExecutor(Executor executor);
}
