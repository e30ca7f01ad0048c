package io.github.dualjit.kernel;

import java.util.Map;
import java.util.concurrent.Executor;

/**
 * Computes a model's outputs and their first partials, dense or sparse.
 *
 * <pre>{@code
 * JacobianKernel f = Jit.standard().sparseJacobian(model);
 * double[] entries = new double[f.layout().size()];
 * f.evaluate(x, values, entries);
 * }</pre>
 *
 * <p>The Jacobian has a row for each output and a column for each variable. Dense entries are
 * row-major. Sparse entries are sorted by row, then column, without duplicates.
 *
 * <p>A kernel is immutable: threads may share it, and a user's function may call it again. It
 * allocates nothing per call and never throws because of a number. The caller owns every array; all
 * of each output is written and none is kept. A bad argument is refused before anything is written.
 * The {@linkplain io.github.dualjit.kernel package} has the whole contract.
 *
 * <p>This interface is not for users to implement, and it may gain methods.
 */
public interface JacobianKernel extends Kernel {
  /**
   * Computes the outputs and the Jacobian.
   *
   * @param x the variables, in the model's order
   * @param values receives one value for each output
   * @param entries receives the entries, in the order of {@link #layout()}
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  void evaluate(double[] x, double[] values, double[] entries);

  /**
   * The form of {@link #evaluate(double[], double[], double[])} that neither narrows nor widens.
   *
   * @param x the variables, in the model's order
   * @param values receives one value for each output
   * @param entries receives the entries, in the order of {@link #layout()}
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  void evaluate(float[] x, float[] values, float[] entries);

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
  JacobianKernel withParameters(double... values);

  @Override
  JacobianKernel withData(Map<String, ?> data);

  @Override
  JacobianKernel withExecutor(Executor executor);
}
