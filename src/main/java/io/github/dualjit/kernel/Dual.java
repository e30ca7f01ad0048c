package io.github.dualjit.kernel;

import java.util.Map;
import java.util.concurrent.Executor;

/**
 * A dual number that computes a model's one output into its own fields: a value and a fixed number
 * of partials.
 *
 * <pre>{@code
 * Dual f = Jit.standard().dual(Formula.parse("x^2 * y"));
 * f.evaluate(new double[] {3, 2});
 * double slope = f.partial(0); // 12
 * }</pre>
 *
 * <p>The fields are primitive, and {@code float} under {@link Precision#FLOAT32}. The interpreter's
 * dual behaves the same, on an array. Evaluation allocates nothing and never throws because of a
 * number, and a refused call changes no field.
 *
 * <p>A dual is mutable and belongs to one thread at a time; {@link #copy()} gives another thread
 * its own.
 *
 * <p>This interface is not for users to implement, and it may gain methods.
 */
public interface Dual extends Kernel {
  /**
   * Computes the value and the gradient: partial {@code i} is by variable {@code i}.
   *
   * @param x the variables, in the model's order
   * @throws IllegalArgumentException if the array has the wrong length, or {@link #size()} is not
   *     the number of variables
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  void evaluate(double[] x);

  /**
   * The form of {@link #evaluate(double[])} that neither narrows nor widens.
   *
   * @param x the variables, in the model's order
   * @throws IllegalArgumentException if the array has the wrong length, or {@link #size()} is not
   *     the number of variables
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  void evaluate(float[] x);

  /**
   * Computes the value and its derivatives in {@link #size()} directions.
   *
   * @param x the variables, in the model's order
   * @param seeds {@code seeds[v * size() + i]} is partial {@code i} of variable {@code v}
   * @throws IllegalArgumentException if an array has the wrong length
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  void evaluate(double[] x, double[] seeds);

  /**
   * The form of {@link #evaluate(double[], double[])} that neither narrows nor widens.
   *
   * @param x the variables, in the model's order
   * @param seeds {@code seeds[v * size() + i]} is partial {@code i} of variable {@code v}
   * @throws IllegalArgumentException if an array has the wrong length
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  void evaluate(float[] x, float[] seeds);

  /**
   * Computes the model on other dual numbers, which chains kernels.
   *
   * @param inputs one for each variable, in the model's order: any duals of this size, this one
   *     included
   * @throws IllegalArgumentException if their number or the size of one is wrong
   * @throws NullPointerException if the array or an element is null
   * @throws IllegalStateException if parameters are unbound
   */
  void evaluate(Dual[] inputs);

  /**
   * Sets the fields, to make this dual an input of another.
   *
   * @param value the new value
   * @param partials the {@link #size()} new partials
   * @throws IllegalArgumentException if the array has the wrong length
   * @throws NullPointerException if an array is null
   */
  void set(double value, double[] partials);

  /**
   * The form of {@link #set(double, double[])} that neither narrows nor widens.
   *
   * @param value the new value
   * @param partials the {@link #size()} new partials
   * @throws IllegalArgumentException if the array has the wrong length
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32}
   */
  void set(float value, float[] partials);

  /**
   * Reads the value.
   *
   * @return the value last computed or set
   */
  double value();

  /**
   * Reads one partial.
   *
   * @param i its index, from 0
   * @return the partial last computed or set
   * @throws IllegalArgumentException if the index is negative or not below {@link #size()}
   */
  double partial(int i);

  /**
   * Counts the partials.
   *
   * @return their number, at most 256
   */
  int size();

  /**
   * Copies this dual, for instance for another thread.
   *
   * @return an independent dual of the same class, with the same fields and parameters
   */
  Dual copy();

  /**
   * Binds the parameters, without compiling again.
   *
   * @param values one for each of the model's parameters, in its order; they are copied
   * @return a new dual of the same generated class; this one is unchanged
   * @throws IllegalArgumentException if the number of values is wrong
   * @throws NullPointerException if the array is null
   */
  @Override
  Dual withParameters(double... values);

  @Override
  Dual withData(Map<String, ?> data);

  @Override
  Dual withExecutor(Executor executor);
}
