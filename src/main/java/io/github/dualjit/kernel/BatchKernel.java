package io.github.dualjit.kernel;

import java.util.Map;
import java.util.concurrent.Executor;

/**
 * Computes a model over many rows of data.
 *
 * <pre>{@code
 * Model residual = Formula.parse("a*t + b - y").parameterize("t", "y");
 * BatchKernel f = Jit.standard().batch(residual, List.of("t", "y"));
 * double[][] columns = {{0, 1, 2}, {1, 3, 4}};
 * double[] values = new double[3];
 * f.evaluate(new double[] {2, 1}, columns, values); // [0, 0, 1]
 * }</pre>
 *
 * <p>The inputs named in {@code perRow}, of which there is at least one, come as columns of equal
 * length. They may be variables or parameters. The other variables are shared by all rows, and the
 * other parameters are bound by {@link #withParameters}.
 *
 * <p>With m outputs, an array of values or partials has m entries for each row: output k of row i
 * is at {@code i*m + k}. Totals are then over the outputs too.
 *
 * <p>The forms that take a range still take outputs of full length, and write only the rows of the
 * range. Sums accumulate pairwise in {@code double} and are rounded once to the precision. Results
 * are the same, bit for bit, for any number of threads.
 *
 * <p>A kernel is immutable: threads may share it, and a user's function may call it again. It
 * allocates nothing per call and never throws because of a number. The caller owns every array; all
 * of each output is written and none is kept. A bad argument is refused before anything is written.
 * The {@linkplain io.github.dualjit.kernel package} has the whole contract.
 *
 * <p>This interface is not for users to implement, and it may gain methods.
 */
public interface BatchKernel extends Kernel {
  /**
   * Computes the value of every row.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param values receives the value of each row
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  void evaluate(double[] shared, double[][] columns, double[] values);

  /**
   * The form of {@link #evaluate(double[], double[][], double[])} that neither narrows nor widens.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param values receives the value of each row
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  void evaluate(float[] shared, float[][] columns, float[] values);

  /**
   * Computes the values of a range of rows.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param values receives the value of each row
   * @param fromRow the first row
   * @param toRow the row after the last
   * @throws IllegalArgumentException if the range is reversed or outside the rows, an array has the
   *     wrong length, or an output array is passed twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  void evaluate(double[] shared, double[][] columns, double[] values, int fromRow, int toRow);

  /**
   * The form of {@link #evaluate(double[], double[][], double[], int, int)} that neither narrows
   * nor widens.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param values receives the value of each row
   * @param fromRow the first row
   * @param toRow the row after the last
   * @throws IllegalArgumentException if the range is reversed or outside the rows, an array has the
   *     wrong length, or an output array is passed twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  void evaluate(float[] shared, float[][] columns, float[] values, int fromRow, int toRow);

  /**
   * Computes the value and the partials of every row.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param values receives the value of each row
   * @param partials receives {@code [variable][row]}, for every variable, shared or not
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  void evaluate(double[] shared, double[][] columns, double[] values, double[][] partials);

  /**
   * The form of {@link #evaluate(double[], double[][], double[], double[][])} that neither narrows
   * nor widens.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param values receives the value of each row
   * @param partials receives {@code [variable][row]}, for every variable, shared or not
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  void evaluate(float[] shared, float[][] columns, float[] values, float[][] partials);

  /**
   * Computes the values and the partials of a range of rows.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param values receives the value of each row
   * @param partials receives {@code [variable][row]}, for every variable, shared or not
   * @param fromRow the first row
   * @param toRow the row after the last
   * @throws IllegalArgumentException if the range is reversed or outside the rows, an array has the
   *     wrong length, or an output array is passed twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  void evaluate(
      double[] shared,
      double[][] columns,
      double[] values,
      double[][] partials,
      int fromRow,
      int toRow);

  /**
   * The form of {@link #evaluate(double[], double[][], double[], double[][], int, int)} that
   * neither narrows nor widens.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param values receives the value of each row
   * @param partials receives {@code [variable][row]}, for every variable, shared or not
   * @param fromRow the first row
   * @param toRow the row after the last
   * @throws IllegalArgumentException if the range is reversed or outside the rows, an array has the
   *     wrong length, or an output array is passed twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  void evaluate(
      float[] shared,
      float[][] columns,
      float[] values,
      float[][] partials,
      int fromRow,
      int toRow);

  /**
   * Sums the value and its gradient over the rows.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param gradient receives the partials of the sum by the shared variables
   * @return the sum
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  double sum(double[] shared, double[][] columns, double[] gradient);

  /**
   * The form of {@link #sum(double[], double[][], double[])} that neither narrows nor widens.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param gradient receives the partials of the sum by the shared variables
   * @return the sum
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  float sum(float[] shared, float[][] columns, float[] gradient);

  /**
   * Sums the value and its gradient over a range of rows.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param gradient receives the partials of the sum by the shared variables
   * @param fromRow the first row
   * @param toRow the row after the last
   * @return the sum
   * @throws IllegalArgumentException if the range is reversed or outside the rows, an array has the
   *     wrong length, or an output array is passed twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  double sum(double[] shared, double[][] columns, double[] gradient, int fromRow, int toRow);

  /**
   * The form of {@link #sum(double[], double[][], double[], int, int)} that neither narrows nor
   * widens.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param gradient receives the partials of the sum by the shared variables
   * @param fromRow the first row
   * @param toRow the row after the last
   * @return the sum
   * @throws IllegalArgumentException if the range is reversed or outside the rows, an array has the
   *     wrong length, or an output array is passed twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  float sum(float[] shared, float[][] columns, float[] gradient, int fromRow, int toRow);

  /**
   * Forms the normal equations, taking the output as the residual {@code r} and {@code J} as its
   * Jacobian by the shared variables.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param jtr receives {@code J'r}
   * @param jtj receives {@code J'J}, the full symmetric matrix, row-major
   * @return the sum of the squared residuals
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  double leastSquares(double[] shared, double[][] columns, double[] jtr, double[] jtj);

  /**
   * The form of {@link #leastSquares(double[], double[][], double[], double[])} that neither
   * narrows nor widens.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param jtr receives {@code J'r}
   * @param jtj receives {@code J'J}, the full symmetric matrix, row-major
   * @return the sum of the squared residuals
   * @throws IllegalArgumentException if an array has the wrong length, or an output array is passed
   *     twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  float leastSquares(float[] shared, float[][] columns, float[] jtr, float[] jtj);

  /**
   * Forms the normal equations of a range of rows.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param jtr receives {@code J'r}
   * @param jtj receives {@code J'J}, the full symmetric matrix, row-major
   * @param fromRow the first row
   * @param toRow the row after the last
   * @return the sum of the squared residuals
   * @throws IllegalArgumentException if the range is reversed or outside the rows, an array has the
   *     wrong length, or an output array is passed twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if parameters are unbound
   */
  double leastSquares(
      double[] shared, double[][] columns, double[] jtr, double[] jtj, int fromRow, int toRow);

  /**
   * The form of {@link #leastSquares(double[], double[][], double[], double[], int, int)} that
   * neither narrows nor widens.
   *
   * @param shared the variables that are not per row, in the model's order
   * @param columns the per-row inputs, in the order of {@code perRow}
   * @param jtr receives {@code J'r}
   * @param jtj receives {@code J'J}, the full symmetric matrix, row-major
   * @param fromRow the first row
   * @param toRow the row after the last
   * @return the sum of the squared residuals
   * @throws IllegalArgumentException if the range is reversed or outside the rows, an array has the
   *     wrong length, or an output array is passed twice
   * @throws NullPointerException if an array is null
   * @throws IllegalStateException if the precision is not {@link Precision#FLOAT32} or parameters
   *     are unbound
   */
  float leastSquares(
      float[] shared, float[][] columns, float[] jtr, float[] jtj, int fromRow, int toRow);

  /**
   * Spreads the rows over the threads of an executor. A call still returns when all rows are done.
   *
   * @param executor runs the parts; the kernel never shuts it down
   * @return a kernel with the same results, bit for bit; this one is unchanged
   * @throws NullPointerException if the executor is null
   */
  @Override
  BatchKernel withExecutor(Executor executor);

  /**
   * Binds the parameters, without compiling again.
   *
   * @param values one for each parameter that is not per row, in the model's order; they are copied
   * @return a kernel of the same generated class; this one is unchanged
   * @throws IllegalArgumentException if the number of values is wrong
   * @throws NullPointerException if the array is null
   */
  @Override
  BatchKernel withParameters(double... values);

  @Override
  BatchKernel withData(Map<String, ?> data);
}
