package io.github.dualjit.cli;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.JacobianKernel;

/**
 * Chooses between dense and sparse kernels. A dense one runs a structured model's loops once for
 * each row or column, and needs no tables, so it serves where either are few.
 */
final class MatrixKernels {
  private static final int MOST_PASSES = 100;
  private static final long MOST_DENSE_ENTRIES = 50_000_000;

  private MatrixKernels() {}

  static JacobianKernel jacobian(Jit jit, Model model, double[] parameters) {
    return (isDense(model, model.outputCount()) ? jit.jacobian(model) : jit.sparseJacobian(model))
        .withParameters(parameters);
  }

  static HessianKernel hessian(Jit jit, Model model, double[] parameters) {
    return (isDense(model, model.variableCount()) ? jit.hessian(model) : jit.sparseHessian(model))
        .withParameters(parameters);
  }

  /** For a matrix with a column for each variable. */
  static boolean isDense(Model model, int rows) {
    int columns = model.variableCount();
    return Problem.isStructured(model)
        && Math.min(rows, columns) <= MOST_PASSES
        && (long) rows * columns <= MOST_DENSE_ENTRIES;
  }
}
