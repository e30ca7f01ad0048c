package io.github.dualjit.solver.newton;

import io.github.dualjit.solver.algebra.Vectors;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * A Hessian that is known only by its products with vectors. A probe is a vector that is zero but
 * at every k-th place, so a few probes take a narrow band apart exactly. In any other matrix the
 * terms of a row meet with arbitrary weights, and the results are right in order of magnitude.
 */
final class ProbedCurvature implements Curvature {
  /** Two rounds, so that a chance cancellation in one does not pass for a zero. */
  private static final int[] PERIODS = {5, 7};

  private final UnaryOperator<double[]> hessianTimes;
  private final double[] diagonal;
  private boolean isFinite = true;

  /** A diagonal from nearby weights the probes, lest a stiff variable drown the others. */
  ProbedCurvature(UnaryOperator<double[]> hessianTimes, double[] nearbyDiagonal) {
    this.hessianTimes = hessianTimes;
    diagonal = new double[nearbyDiagonal.length];
    for (int period : PERIODS) {
      double[] weights = Vectors.arbitrary(diagonal.length, period);
      for (int i = 0; i < weights.length; i++) {
        double unit = nearbyDiagonal[i] > 0 ? 1 / Math.sqrt(nearbyDiagonal[i]) : 1;
        weights[i] = (Math.copySign(1, weights[i]) + weights[i] / 2) * unit;
      }
      for (int first = 0; first < period; first++) {
        double[] product = probe(weights, first, period);
        for (int i = first; i < weights.length; i += period) {
          diagonal[i] = Math.max(diagonal[i], Math.abs(product[i] / weights[i]));
        }
      }
    }
    Vectors.zeroWhatIsNotFinite(diagonal);
  }

  private double[] probe(double[] weights, int first, int period) {
    double[] vector = new double[weights.length];
    for (int i = first; i < vector.length; i += period) {
      vector[i] = weights[i];
    }
    return times(vector);
  }

  @Override
  public double[] diagonal() {
    return diagonal;
  }

  @Override
  public double[] times(double[] vector) {
    double[] product = hessianTimes.apply(vector);
    isFinite &= Vectors.zeroWhatIsNotFinite(product);
    return product;
  }

  @Override
  public double[] absoluteTimes(double[] vector) {
    int period = PERIODS[PERIODS.length - 1];
    double[] sum = new double[vector.length];
    for (int first = 0; first < period; first++) {
      double[] product = probe(vector, first, period);
      Arrays.setAll(sum, i -> sum[i] + Math.abs(product[i]));
    }
    return sum;
  }

  @Override
  public double[][] matrix(int[] variables) {
    return new StoredCurvature(diagonal.length, this::times).matrix(variables);
  }

  @Override
  public boolean isFinite() {
    return isFinite;
  }
}
