package io.github.dualjit.cli.newton;

import org.hipparchus.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** Solves the subproblem of a large model by Steihaug's conjugate gradients. */
final class TruncatedCg implements Subproblem {
  private static final double TOLERANCE = 1e-8;

  private final Point point;
  private final double[] scales;

  /** The least curvature that any solve has met, and its direction. */
  private double leastCurvature = Double.POSITIVE_INFINITY;

  private double @Nullable [] softest;
  private boolean searched;

  TruncatedCg(Point point, double[] scales) {
    this.point = point;
    this.scales = scales;
  }

  @Override
  public double[] step(double radius) {
    double[] slopes = MathArrays.ebeDivide(point.gradient, scales);
    // Only a search finds the way down from a saddle, since the gradient has no part along it.
    if (searched && curvesDown()) {
      double[] down = softestDirection();
      return MathArrays.scale(Vectors.dot(slopes, down) > 0 ? -radius : radius, down);
    }
    double steepness = Vectors.norm(slopes);
    return steepness == 0
        ? slopes
        : MathArrays.scale(steepness, solve(unit(slopes), radius / steepness));
  }

  private double[] solve(double[] slopes, double radius) {
    double[] step = new double[slopes.length];
    double[] residual = slopes;
    double[] direction = MathArrays.scale(-1, slopes);
    double residualSquared = Vectors.dot(residual, residual);
    for (long i = 0; i < 4L * slopes.length && residualSquared > TOLERANCE * TOLERANCE; i++) {
      double[] product =
          MathArrays.ebeDivide(
              point.curvature.times(MathArrays.ebeDivide(direction, scales)), scales);
      double curvature = Vectors.dot(direction, product);
      double perLength = curvature / Vectors.dot(direction, direction);
      if (perLength < leastCurvature) {
        leastCurvature = perLength;
        softest = direction;
      }
      double length = residualSquared / curvature;
      double[] next = Vectors.along(step, length, direction);
      if (!(curvature > 0 && Math.sqrt(Vectors.dot(next, next)) < radius)) {
        return toBoundary(step, unit(direction), radius);
      }
      step = next;
      residual = Vectors.along(residual, length, product);
      double previous = residualSquared;
      residualSquared = Vectors.dot(residual, residual);
      direction =
          Vectors.along(MathArrays.scale(-1, residual), residualSquared / previous, direction);
    }
    return step;
  }

  private static double[] toBoundary(double[] from, double[] unit, double radius) {
    double ahead = Vectors.dot(from, unit) / radius;
    double used = Vectors.norm(from) / radius;
    return Vectors.along(from, radius * (Math.sqrt(ahead * ahead + 1 - used * used) - ahead), unit);
  }

  private static double[] unit(double[] vector) {
    return MathArrays.scale(1 / Vectors.norm(vector), vector);
  }

  @Override
  public boolean curvesDown() {
    search();
    return leastCurvature < DOWNWARD;
  }

  @Override
  public double[] softestDirection() {
    search();
    return unit(softest == null ? Vectors.arbitrary(scales.length, 0) : softest);
  }

  /** From an arbitrary right-hand side, conjugate gradients meet any negative curvature. */
  private void search() {
    if (!searched) {
      searched = true;
      solve(unit(Vectors.arbitrary(scales.length, 0)), 1e100);
    }
  }
}
