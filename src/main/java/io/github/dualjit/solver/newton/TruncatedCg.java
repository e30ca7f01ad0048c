package io.github.dualjit.solver.newton;

import io.github.dualjit.solver.algebra.Vectors;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Solves the subproblem of a large model by Steihaug's conjugate gradients. */
final class TruncatedCg implements CurvedSubproblem {
  private static final double SEARCH_TOLERANCE = 1e-8;

  private final UnaryOperator<double[]> hessianTimes;
  private final double[] slopes;
  private final double tolerance;

  /** The least curvature that any solve has met, and its direction. */
  private double leastCurvature = Double.POSITIVE_INFINITY;

  private double @Nullable [] softest;
  private boolean searched;

  /** The tolerance is the share of the slopes that a step may leave. */
  TruncatedCg(UnaryOperator<double[]> hessianTimes, double[] slopes, double tolerance) {
    this.hessianTimes = hessianTimes;
    this.slopes = slopes;
    this.tolerance = tolerance;
  }

  @Override
  public double[] step(double radius) {
    // Only a search finds the way down from a saddle, since the gradient has no part along it.
    if (searched && curvesDown()) {
      double[] down = softestDirection();
      return Vectors.scaled(Vectors.dot(slopes, down) > 0 ? -radius : radius, down);
    }
    double steepness = Vectors.norm(slopes);
    return steepness == 0
        ? slopes
        : Vectors.scaled(steepness, solve(Vectors.unit(slopes), radius / steepness, tolerance));
  }

  /** Uses up the residual, which starts as a unit vector of slopes. */
  private double[] solve(double[] residual, double radius, double share) {
    int count = residual.length;
    double[] step = new double[count];
    double[] direction = Vectors.scaled(-1, residual);
    double residualSquared = Vectors.dot(residual, residual);
    for (long i = 0; i < 4L * count && residualSquared > share * share; i++) {
      double[] product = hessianTimes.apply(direction);
      double curvature = Vectors.dot(direction, product);
      double perLength = curvature / Vectors.dot(direction, direction);
      if (perLength < leastCurvature) {
        leastCurvature = perLength;
        softest = direction;
      }
      double length = residualSquared / curvature;
      double[] next = Vectors.along(step, length, direction);
      if (!(curvature > 0 && Math.sqrt(Vectors.dot(next, next)) < radius)) {
        return toBoundary(step, Vectors.unit(direction), radius);
      }
      step = next;
      Vectors.addMultiple(residual, length, product, count);
      double previous = residualSquared;
      residualSquared = Vectors.dot(residual, residual);
      direction = Vectors.scaled(residualSquared / previous, direction);
      Vectors.addMultiple(direction, -1, residual, count);
    }
    return step;
  }

  private static double[] toBoundary(double[] from, double[] unit, double radius) {
    double ahead = Vectors.dot(from, unit) / radius;
    double used = Vectors.norm(from) / radius;
    return Vectors.along(from, radius * (Math.sqrt(ahead * ahead + 1 - used * used) - ahead), unit);
  }

  @Override
  public boolean curvesDown() {
    search();
    return leastCurvature < DOWNWARD;
  }

  @Override
  public double[] softestDirection() {
    search();
    return Vectors.unit(softest == null ? Vectors.arbitrary(slopes.length, 0) : softest);
  }

  /** From an arbitrary right-hand side, conjugate gradients meet any negative curvature. */
  private void search() {
    if (!searched) {
      searched = true;
      solve(Vectors.unit(Vectors.arbitrary(slopes.length, 0)), 1e100, SEARCH_TOLERANCE);
    }
  }
}
