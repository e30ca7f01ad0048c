package io.github.dualjit.kernel;

import java.util.Map;
import java.util.concurrent.Executor;

/**
 * Computes the value, gradient and sparse Hessian of a weighted sum of a model's outputs, as a
 * constrained solver needs them.
 *
 * <pre>{@code
 * LagrangianKernel f = Jit.standard().sparseLagrangian(objectiveAndConstraints);
 * double[] entries = new double[f.layout().size()];
 * double value = f.evaluate(x, multipliers, gradient, entries);
 * }</pre>
 *
 * <p>The entries are the lower triangle, sorted by row, then column, without duplicates. Under
 * {@link NanMode#MASKED} an output whose weight is zero contributes exactly zero to the
 * derivatives.
 *
 * <p>A kernel is immutable: threads may share it, and a user's function may call it again. It
 * allocates nothing per call and never throws because of a number. The caller owns every array; all
 * of each output is written and none is kept. A bad argument is refused before anything is written.
 * The {@linkplain io.github.dualjit.kernel package} has the whole contract.
 *
 * <p>This interface is not for users to implement, and it may gain methods.
 */
public interface LagrangianKernel extends Kernel {
  /**
   * Computes the weighted sum and its derivatives by the variables.
   *
   * @param x the variables, in the model's order
   * @param weights one weight for each output
   * @param gradient receives one partial for each variable
   * @param entries receives the entries, in the order of {@link #layout()}
   * @return the weighted sum of the outputs
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  double evaluate(double[] x, double[] weights, double[] gradient, double[] entries);

  /**
   * The form of {@link #evaluate(double[], double[], double[], double[])} that neither narrows nor
   * widens.
   *
   * @param x the variables, in the model's order
   * @param weights one weight for each output
   * @param gradient receives one partial for each variable
   * @param entries receives the entries, in the order of {@link #layout()}
   * @return the weighted sum of the outputs
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  float evaluate(float[] x, float[] weights, float[] gradient, float[] entries);

  /**
   * Tells where each entry belongs.
   *
   * @return the pattern, which is the same at every point and for all weights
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
  LagrangianKernel withParameters(double... values);

  @Override
  LagrangianKernel withData(Map<String, ?> data);

  @Override
  LagrangianKernel withExecutor(Executor executor);
}
