package io.github.dualjit.solver.shared;

import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.solver.algebra.Triangle;
import io.github.dualjit.tree.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One formula over columns of data, as a vector function of the variables that are not columns. */
public final class Rows implements Residuals {
  /** Takes the partials by each unknown and then the values, of some rows. It may spoil them. */
  public interface Block {
    void accept(double[][] columns, int count);
  }

  private final BatchKernel kernel;
  private final double[][] columns;
  private final List<Variable> unknowns;

  /** Copies the data and compiles. */
  public Rows(BoundModel model, Map<String, double[]> data) {
    if (model.outputCount() != 1) {
      throw new IllegalArgumentException(
          "a fit to columns needs a model with 1 output, but was given one with "
              + (model.outputCount() + "; for several residuals in each row, loop over the rows")
              + " in the model, bind them with Model.withData and call leastSquares(start)");
    }
    if (Objects.requireNonNull(data, "columns is null").isEmpty()) {
      throw new IllegalArgumentException("expected at least 1 column, but was given 0");
    }
    List<Variable> perRow = model.inputsNamed(data.keySet());
    columns = copy(data, BoundModel.names(perRow));
    unknowns = BoundModel.without(model.model().variables(), perRow);
    if (unknowns.isEmpty()) {
      throw new IllegalArgumentException("expected a variable to fit, but each one is a column");
    }
    // As parameters, the columns get no partials.
    kernel = model.holding(perRow).batch(perRow);
  }

  @Override
  public int size() {
    return columns[0].length;
  }

  public int unknownCount() {
    return unknowns.size();
  }

  /** Computes the rows a block at a time, so that the Jacobian is never stored. */
  public void forEachBlock(double[] x, Block action) {
    int n = unknownCount();
    int length = Math.min(Triangle.BLOCK, size());
    double[][] inputs = new double[columns.length][length];
    double[][] block = new double[n + 1][length];
    double[][] partials = Arrays.copyOf(block, n);
    for (int from = 0; from < size(); ) {
      int count = Math.min(length, size() - from);
      for (int i = 0; i < inputs.length; i++) {
        System.arraycopy(columns[i], from, inputs[i], 0, count);
      }
      kernel.evaluate(x, inputs, block[n], partials, 0, count);
      action.accept(block, count);
      from += count;
    }
  }

  @Override
  public double[] checkedStart(double[] start) {
    BoundModel.requireLength("start", start, unknowns);
    return start.clone();
  }

  @Override
  public double[] values(double[] x) {
    double[] values = new double[size()];
    kernel.evaluate(x, columns, values);
    return values;
  }

  @Override
  public Linearization linearize(double[] x) {
    DenseMatrices.requireRoom("Jacobian", size(), unknownCount(), "use reducedLeastSquares");
    double[] values = new double[size()];
    double[][] partials = new double[unknownCount()][size()];
    kernel.evaluate(x, columns, values, partials);
    return new Linearization(values, partials);
  }

  private static double[][] copy(Map<String, double[]> data, List<String> names) {
    double[][] columns = new double[names.size()][];
    for (int i = 0; i < columns.length; i++) {
      String column = "column " + Names.quote(names.get(i));
      columns[i] = Objects.requireNonNull(data.get(names.get(i)), column + " is null").clone();
      if (columns[i].length != columns[0].length) {
        throw new IllegalArgumentException(
            column
                + ": expected "
                + columns[0].length
                + " rows, as in "
                + Names.quote(names.get(0))
                + ", but was given "
                + columns[i].length);
      }
    }
    if (columns[0].length == 0) {
      throw new IllegalArgumentException("expected at least 1 row, but was given 0");
    }
    return columns;
  }
}
