package io.github.dualjit.kernel;

import java.util.Map;
import java.util.concurrent.Executor;

/**
 * What every kind of kernel has: its sizes, and the ways to bind its inputs.
 *
 * <pre>{@code
 * GradientKernel f = Jit.standard().gradient(Formula.parse("var m; param r[n]; sum(t = 0..n-1, (r[t] - m)^2)"));
 * GradientKernel bound = f.withData(Map.of("r", new double[] {1, 2, 6}));
 * double[] gradient = new double[bound.variableCount()];
 * }</pre>
 *
 * <p>Binding gives a new kernel of the same type, and leaves this one as it is, even if it fails.
 *
 * <p>This interface is not for users to implement, and it may gain methods.
 */
public interface Kernel {
  /**
   * Binds inputs by name, without compiling again. A sparse kernel works out its layout anew when
   * sizes or {@code index} data change.
   *
   * @param data for each name a {@link Number}, or {@code double} or {@code int} arrays nested as
   *     deep as declared; they are copied. Names left out keep their values, and sizes are taken
   *     afresh from the arrays
   * @return a kernel with those inputs bound
   * @throws IllegalArgumentException if the model lacks a name, the data does not fit its
   *     declarations or subscripts, or the work would pass the limits
   * @throws NullPointerException if the map or anything in it is null
   */
  Kernel withData(Map<String, ?> data);

  /**
   * Binds the parameters by position, without compiling again.
   *
   * @param values one for each of the model's parameters, in its order; they are copied
   * @return a kernel with those inputs bound
   * @throws IllegalArgumentException if the number of values is wrong
   * @throws NullPointerException if the array is null
   */
  Kernel withParameters(double... values);

  /**
   * Shares long loops with independent steps, such as a large sum, among an executor's threads. The
   * results are the same, bit for bit, for any number of threads. A call that uses them allocates a
   * little, and returns only when no other thread still touches its arrays.
   *
   * @param executor what runs the shares
   * @return a kernel that uses it
   * @throws NullPointerException if it is null
   */
  Kernel withExecutor(Executor executor);

  /**
   * Counts the variables.
   *
   * @return how many the model has, with each entry of an array as one
   * @throws IllegalStateException if that depends on a size that is unbound
   */
  int variableCount();

  /**
   * Counts the outputs.
   *
   * @return how many the model has; in a batch, for each row
   * @throws IllegalStateException if that depends on a size or on {@code index} data that is
   *     unbound
   */
  int outputCount();
}
