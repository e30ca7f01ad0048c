package io.github.dualjit.solver.shared;

import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.ValueKernel;
import java.util.Arrays;

/** A model's one output, with derivatives that are compiled only if a solver asks for them. */
public final class Scalar {
  private final int dimension;
  private final ValueKernel value;
  private final Lazy<GradientKernel> gradient;
  private final Lazy<HessianKernel> hessian;

  /** The role names the function in a refusal. */
  public Scalar(BoundModel model, String role) {
    model.requireOneOutput(role);
    dimension = model.variableCount();
    value = model.value();
    gradient = new Lazy<>(model::gradient);
    hessian = new Lazy<>(model::hessian);
  }

  /** Counts the variables. */
  public int dimension() {
    return dimension;
  }

  /** Computes the value alone, as a line search wants it. */
  public double value(double[] x) {
    return value.evaluate(x);
  }

  /** Computes the gradient into a new array. */
  public double[] gradient(double[] x) {
    double[] result = new double[dimension];
    gradient.get().evaluate(x, result);
    return result;
  }

  /** Computes the Hessian into new rows. */
  public double[][] hessian(double[] x) {
    DenseMatrices.requireRoom(
        "Hessian", dimension, dimension, "use Jit.sparseHessian or Jit.hessianTimesVector");
    HessianKernel kernel = hessian.get();
    double[] entries = new double[dimension * dimension];
    kernel.evaluate(x, new double[dimension], entries);
    double[][] rows = new double[dimension][];
    Arrays.setAll(rows, i -> Arrays.copyOfRange(entries, i * dimension, (i + 1) * dimension));
    return rows;
  }
}
