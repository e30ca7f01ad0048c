package io.github.dualjit.solver.squares;

import io.github.dualjit.solver.Loss;
import io.github.dualjit.solver.algebra.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns residuals under a robust loss into plain ones with the same slope and about the same
 * curvature.
 *
 * @param isForErrors whether to keep the loss's own curvature wherever it is positive. A search
 *     adds some, lest an outlier call for an endless step
 */
public record Weighting(Loss loss, double scale, boolean isForErrors) {
  private static final double LEAST_SHARE = 0.05;

  Weighting forErrors() {
    return new Weighting(loss, scale, true);
  }

  /** The sum of the losses of the first residuals. */
  double cost(double[] residuals, int count) {
    if (loss == Loss.LINEAR) {
      return Vectors.dot(residuals, residuals, count);
    }
    return Arrays.stream(residuals, 0, count).map(this::cost).sum();
  }

  private double cost(double residual) {
    double size = Math.abs(residual) / scale;
    return switch (loss) {
      case LINEAR -> residual * residual;
      case HUBER -> size <= 1 ? residual * residual : scale * scale * (2 * size - 1);
      case SOFT_L1 -> 2 * residual * (residual / (1 + Math.hypot(1, size)));
      case CAUCHY -> scale * scale * Math.log1p(size * size);
    };
  }

  /**
   * Weighs the first residuals in place, and returns the factor of each one's row, or null for
   * ones.
   */
  double @Nullable [] weigh(double[] residuals, int count) {
    if (loss == Loss.LINEAR) {
      return null;
    }
    double[] factors = new double[count];
    for (int i = 0; i < count; i++) {
      double size = Math.abs(residuals[i]) / scale;
      double slope = slope(size);
      double least = isForErrors ? Math.ulp(1.0) : LEAST_SHARE * slope;
      factors[i] = Math.sqrt(Math.max(curvature(size, slope), least));
      residuals[i] *= slope / factors[i];
    }
    return factors;
  }

  /** The loss's slope over that of a square. */
  private double slope(double size) {
    return switch (loss) {
      case LINEAR -> 1;
      case HUBER -> Math.min(1, 1 / size);
      case SOFT_L1 -> 1 / Math.hypot(1, size);
      case CAUCHY -> 1 / (1 + size * size);
    };
  }

  /** The same for its curvature. */
  private double curvature(double size, double slope) {
    return switch (loss) {
      case LINEAR -> 1;
      case HUBER -> size <= 1 ? 1 : 0;
      case SOFT_L1 -> slope * slope * slope;
      case CAUCHY -> slope * (2 * slope - 1);
    };
  }
}
