package io.github.dualjit.solver.squares;

import io.github.dualjit.solver.algebra.Vectors;
import io.github.dualjit.solver.descent.Quadratic;
import io.github.dualjit.solver.descent.Subproblem;
import java.util.Arrays;

/**
 * The weighted residuals r and their Jacobian J at one point, and so the model {@code |r +
 * J*step|^2}.
 */
public abstract class Jacobian implements Quadratic {
  /** The sum of squares, or of losses. */
  final double cost;

  final double[] residuals;

  /** The length of each column. */
  final double[] lengths;

  /** That of the cost. */
  final double[] gradient;

  Jacobian(double cost, double[] residuals, double[] lengths, double[] gradient) {
    this.cost = cost;
    this.residuals = residuals;
    this.lengths = lengths;
    this.gradient = gradient;
  }

  final boolean isFinite() {
    return Double.isFinite(cost) && Vectors.areFinite(lengths) && Vectors.areFinite(gradient);
  }

  abstract double[] times(double[] vector);

  /** Factors some columns, each over its scale, for steps that make up for these residuals. */
  abstract Factored factor(double[] shortfall, int[] free, double[] scales);

  /** With columns of length 1, so that the variables' units play no part. */
  final Factored factorEvenly(int[] free) {
    return factor(residuals, free, evenScales());
  }

  final double[] evenScales() {
    return Arrays.stream(lengths).map(length -> length > 0 ? length : 1).toArray();
  }

  @Override
  public final double predictedFall(double[] step) {
    double[] change = times(step);
    return -Vectors.dot(gradient, step) - Vectors.dot(change, change);
  }

  @Override
  public final Subproblem onward(double[] offset, int[] free, double[] scales) {
    return factor(Vectors.along(residuals, 1, times(offset)), free, scales);
  }
}
