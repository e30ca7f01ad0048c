package io.github.dualjit.cli.newton;

import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.Sparsity;
import java.util.Arrays;

/** A point with the value and derivatives there. Its arrays are never changed. */
public final class Point {
  public final double[] x;
  public final double value;
  public final double[] gradient;
  final Sparsity layout;

  /** The lower triangle. An entry that is not finite says nothing of use, and is taken as zero. */
  final double[] hessian;

  final double[] diagonal;

  /** Evaluates a sparse Hessian kernel. */
  public Point(HessianKernel kernel, double[] x) {
    this.x = x;
    layout = kernel.layout();
    gradient = new double[x.length];
    hessian = new double[layout.size()];
    diagonal = new double[x.length];
    value = kernel.evaluate(x, gradient, hessian);
    for (int entry = 0; entry < hessian.length; entry++) {
      hessian[entry] = Double.isFinite(hessian[entry]) ? hessian[entry] : 0;
      if (layout.row(entry) == layout.column(entry)) {
        diagonal[layout.row(entry)] = hessian[entry];
      }
    }
  }

  public boolean isFinite() {
    return Double.isFinite(value) && Arrays.stream(gradient).allMatch(Double::isFinite);
  }

  /**
   * The Hessian times a vector or, if {@code absolute}, the same with no term allowed to cancel.
   */
  double[] hessianTimes(double[] vector, boolean absolute) {
    double[] product = new double[x.length];
    for (int entry = 0; entry < hessian.length; entry++) {
      int row = layout.row(entry);
      int column = layout.column(entry);
      double below = hessian[entry] * vector[column];
      double above = row == column ? 0 : hessian[entry] * vector[row];
      product[row] += absolute ? Math.abs(below) : below;
      product[column] += absolute ? Math.abs(above) : above;
    }
    return product;
  }

  /** How far the quadratic model says that the value falls over a step. */
  double predictedFall(double[] step) {
    return -Vectors.dot(gradient, step) - Vectors.dot(step, hessianTimes(step, false)) / 2;
  }
}
