package io.github.dualjit.solver.shared;

import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.ValueKernel;

/** A model's outputs as a vector function of its variables. */
public final class Outputs implements Residuals {
  private final BoundModel model;
  private final JacobianKernel jacobian;
  private final Lazy<ValueKernel> value;

  /** Compiles the Jacobian now, and the values alone on first need. */
  public Outputs(BoundModel model) {
    if (model.variableCount() == 0) {
      throw new IllegalArgumentException("expected a model with variables, but it has none");
    }
    this.model = model;
    jacobian = model.jacobian();
    value = new Lazy<>(model::value);
  }

  @Override
  public int size() {
    return model.outputCount();
  }

  @Override
  public double[] checkedStart(double[] start) {
    return model.checkedStart(start);
  }

  @Override
  public double[] values(double[] x) {
    double[] values = new double[size()];
    value.get().evaluate(x, values);
    return values;
  }

  @Override
  public Linearization linearize(double[] x) {
    double[] values = new double[size()];
    double[] entries = new double[values.length * model.variableCount()];
    jacobian.evaluate(x, values, entries);
    double[][] columns = new double[x.length][values.length];
    for (int row = 0; row < values.length; row++) {
      for (int column = 0; column < x.length; column++) {
        columns[column][row] = entries[row * x.length + column];
      }
    }
    return new Linearization(values, columns);
  }
}
