package io.github.dualjit.solver.shared;

import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.ValueKernel;
import java.util.Arrays;

/** A model's outputs as a vector function of its variables. */
public final class Outputs implements Residuals {
  private final BoundModel model;
  private final JacobianKernel jacobian;
  private final Lazy<ValueKernel> value;
  private final int from;
  private final int to;

  /** Compiles the Jacobian now, and the values alone on first need. */
  public Outputs(BoundModel model) {
    this(model, 0, model.outputCount());
  }

  /** Some of the outputs. Loops cannot be cut, so a structured model computes the rest as well. */
  public static Outputs between(BoundModel model, int from, int to) {
    return model.isStructured()
        ? new Outputs(model, from, to)
        : new Outputs(model.writtenOut(from, to));
  }

  private Outputs(BoundModel model, int from, int to) {
    if (model.variableCount() == 0) {
      throw new IllegalArgumentException("expected a model with variables, but it has none");
    }
    DenseMatrices.requireRoom(
        "Jacobian",
        model.outputCount(),
        model.variableCount(),
        to - from,
        "give Jit.sparseJacobian to a sparse solver");
    this.model = model;
    this.from = from;
    this.to = to;
    jacobian = model.jacobian();
    value = new Lazy<>(model::value);
  }

  @Override
  public int size() {
    return to - from;
  }

  @Override
  public double[] checkedStart(double[] start) {
    return model.checkedStart(start);
  }

  @Override
  public double[] values(double[] x) {
    double[] values = new double[jacobian.outputCount()];
    value.get().evaluate(x, values);
    return Arrays.copyOfRange(values, from, to);
  }

  @Override
  public Linearization linearize(double[] x) {
    double[] values = new double[jacobian.outputCount()];
    double[] entries = new double[values.length * model.variableCount()];
    jacobian.evaluate(x, values, entries);
    double[][] columns = new double[x.length][size()];
    for (int row = from; row < to; row++) {
      for (int column = 0; column < x.length; column++) {
        columns[column][row - from] = entries[row * x.length + column];
      }
    }
    return new Linearization(Arrays.copyOfRange(values, from, to), columns);
  }
}
