package io.github.dualjit.solver.newton;

import io.github.dualjit.solver.algebra.Eigenvalues;
import io.github.dualjit.solver.algebra.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Solves the subproblem exactly, in the Hessian's eigenvectors, where it separates. */
final class EigenSubproblem implements CurvedSubproblem {
  private static final double LARGEST_ENTRY = 1e100;
  private static final double FAINT = 1e-9;

  private final double[][] basis;
  private final double[] curvatures;

  private final double[] slopes;
  private final int least;

  /** Takes the Hessian as it is, the scaled gradient, and the scaled point's distance from zero. */
  EigenSubproblem(double[][] hessian, double[] scales, double[] gradient, double reach) {
    for (int row = 0; row < scales.length; row++) {
      for (int column = 0; column <= row; column++) {
        double scaled = hessian[row][column] / scales[row] / scales[column];
        hessian[row][column] = Math.max(-LARGEST_ENTRY, Math.min(scaled, LARGEST_ENTRY));
        hessian[column][row] = hessian[row][column];
      }
    }
    Eigenvalues eigen = new Eigenvalues(hessian);
    basis = eigen.vectors;
    curvatures = eigen.values;
    least =
        IntStream.range(0, scales.length)
            .reduce((i, j) -> curvatures[j] < curvatures[i] ? j : i)
            .orElseThrow();
    slopes = Vectors.dots(basis, gradient);

    // Along a direction where both are rounding noise, a step would only wander.
    double rounding = 2 * scales.length * Math.ulp(1.0);
    double flat = rounding * Arrays.stream(curvatures).map(Math::abs).max().orElseThrow();
    double level = rounding * Vectors.norm(slopes) + flat * reach;
    for (int i = 0; i < scales.length; i++) {
      if (Math.abs(curvatures[i]) <= flat) {
        curvatures[i] = 0;
        slopes[i] = Math.abs(slopes[i]) <= level ? 0 : slopes[i];
      }
    }
  }

  @Override
  public double[] step(double radius) {
    double[] step = damped(0);
    if (Vectors.norm(step) > radius) {
      // The length falls as the damping grows, so bisect on the damping's logarithm.
      double high = Vectors.norm(slopes) / radius;
      double low = high * 1e-30;
      for (int halving = 0; halving < 30; halving++) {
        double middle = Math.sqrt(low) * Math.sqrt(high);
        if (Vectors.norm(damped(middle)) > radius) {
          low = middle;
        } else {
          high = middle;
        }
      }
      step = damped(high);
    }
    if (curvatures[least] < 0) {
      // At a saddle the gradient has no part along the way down, which takes the rest of the
      // radius.
      double sign = slopes[least] > 0 ? -1 : 1;
      step[least] = 0;
      double used = Math.min(1, Vectors.norm(step) / radius);
      step[least] = sign * radius * Math.sqrt(1 - used * used);
    }
    return Vectors.combination(basis, step, step.length);
  }

  /** Newton's step, with every curvature raised until none is negative, and then by the damping. */
  private double[] damped(double damping) {
    double shift = Math.max(0, -curvatures[least]);
    double[] step = new double[slopes.length];
    Arrays.setAll(step, i -> slopes[i] == 0 ? 0 : -slopes[i] / (curvatures[i] + shift + damping));
    // An infinite part means only that the step is too long; keep its length comparable.
    Arrays.setAll(step, i -> Math.max(-Double.MAX_VALUE, Math.min(step[i], Double.MAX_VALUE)));
    return step;
  }

  int flatCount() {
    return (int) Arrays.stream(curvatures).filter(curvature -> curvature == 0).count();
  }

  /** Variables that are truly redundant leave a gap below the other curvatures, and no slope. */
  boolean fadesIntoRounding() {
    double level = 1e-12 * Vectors.norm(slopes);
    return IntStream.range(0, slopes.length)
        .anyMatch(
            i ->
                curvatures[i] == 0 ? Math.abs(slopes[i]) > level : Math.abs(curvatures[i]) < FAINT);
  }

  @Override
  public boolean curvesDown() {
    return curvatures[least] < DOWNWARD;
  }

  @Override
  public double[] softestDirection() {
    return basis[least];
  }
}
