package io.github.dualjit.examples.spark;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.BatchKernel;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A residual that travels as a model, and is compiled once in each JVM that receives it. */
final class PartitionPass implements Serializable {
  private static final long serialVersionUID = 1;

  private final Jit jit;
  private final Model residual;
  private transient @Nullable BatchKernel kernel;

  /** The model's parameters are the columns. */
  PartitionPass(Jit jit, Model residual) {
    this.jit = jit;
    this.residual = residual;
  }

  NormalEquations over(double[][] columns, double[] point) {
    double[] jtr = new double[point.length];
    double[] jtj = new double[point.length * point.length];
    double squares = kernel().leastSquares(point, columns, jtr, jtj);
    return new NormalEquations(squares, jtr, jtj);
  }

  private synchronized BatchKernel kernel() {
    if (kernel == null) {
      kernel = jit.batch(residual, residual.parameters().stream().map(p -> p.name()).toList());
    }
    return kernel;
  }
}
