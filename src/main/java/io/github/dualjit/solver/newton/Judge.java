package io.github.dualjit.solver.newton;

import io.github.dualjit.solver.algebra.Vectors;
import io.github.dualjit.solver.descent.Surroundings;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Decides whether a point is a minimum. No test asks merely for a small gradient, which depends on
 * the units and would pass {@code exp(x)} far to the left.
 */
final class Judge {
  private static final double ROUNDING = Surroundings.ROUNDING;

  private static final double NEAR = 1e-6;
  private static final double NEAR_FOR_ONE_VARIABLE = 1e-3;

  private final Point start;

  Judge(Point start) {
    this.start = start;
  }

  double[] sizes(Point point) {
    return Surroundings.sizes(point.x, start.x);
  }

  /** Whether the gradient is no more than rounding the variables would leave. */
  boolean isStationary(Point point) {
    double[] reach = point.curvature.absoluteTimes(point.x);
    return all(i -> Math.abs(point.gradient[i]) <= ROUNDING * reach[i]);
  }

  /** Whether a full Newton step is too small to matter, as when the minimum is at zero. */
  boolean isNegligible(Point point, double[] step) {
    double[] sizes = sizes(point);
    double trifle =
        Math.max(ROUNDING * Math.abs(point.value), 1e-40 * Math.min(1, Math.abs(start.value)));
    return all(i -> Math.abs(step[i]) <= ROUNDING * sizes[i])
        && point.predictedFall(step) <= trifle;
  }

  /** The looser test for when rounding in the formula stops all progress. */
  boolean isWithinNoise(Point point, double[] step) {
    double[] sizes = sizes(point);
    double trifle =
        Math.max(1e-10 * Math.abs(point.value), 1e-13 * Math.min(1, Math.abs(start.value)));
    return all(
            i ->
                point.gradient[i] == 0
                    || Math.abs(point.gradient[i])
                        <= NEAR_FOR_ONE_VARIABLE * sizes[i] * point.diagonal[i])
        && (all(i -> Math.abs(step[i]) <= NEAR * sizes[i]) || point.predictedFall(step) <= trifle);
  }

  boolean isUnbounded(Point point) {
    return point.value < -1e150 * Math.max(1, Math.abs(start.value));
  }

  /** Whether a variable is astronomically far out, or still sliding while its slope underflows. */
  boolean runsAway(Point point) {
    double[] sizes = sizes(point);
    return hasGrown(point, 1e100) || !all(i -> !fadesOut(point, i, sizes[i]));
  }

  private static boolean fadesOut(Point point, int variable, double size) {
    double outwardSlope = point.gradient[variable] * Math.signum(point.x[variable]);
    double curvature = point.diagonal[variable];
    return outwardSlope < 0
        && curvature >= 0
        && Math.max(-outwardSlope, curvature) < Double.MIN_NORMAL
        && -outwardSlope > NEAR * size * curvature;
  }

  /** Whether the point slid so far down a straight valley that rounding hides the slope. */
  boolean isLostInAValley(Point point) {
    double[] path = point.ofFree(Vectors.along(point.x, -1, start.x));
    double curvature = Vectors.dot(path, point.curvature.times(path));
    return hasGrown(point, 1e10) && curvature <= 1e-12 * uncancelled(point, path);
  }

  /** Whether the model at the start foretold the whole fall, so that its faults still hold. */
  boolean wasQuadratic(Point point) {
    double fall = start.value - point.value;
    double[] path = Vectors.along(point.x, -1, start.x);
    return Math.abs(start.predictedFall(path) - fall)
        <= 1e-3 * fall + ROUNDING * uncancelled(start, path);
  }

  /** The curvature along a path if none of its terms cancelled. */
  private static double uncancelled(Point point, double[] path) {
    return Vectors.dot(
        Arrays.stream(path).map(Math::abs).toArray(), point.curvature.absoluteTimes(path));
  }

  private boolean hasGrown(Point point, double factor) {
    return Arrays.stream(point.free)
        .anyMatch(i -> !(Math.abs(point.x[i]) <= factor * Math.max(1, Math.abs(start.x[i]))));
  }

  private boolean all(IntPredicate test) {
    return IntStream.range(0, start.x.length).allMatch(test);
  }
}
