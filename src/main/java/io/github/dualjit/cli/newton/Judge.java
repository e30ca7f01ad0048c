package io.github.dualjit.cli.newton;

import io.github.dualjit.kernel.ValueKernel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;
import org.hipparchus.util.Precision;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a point is a minimum. No test asks merely for a small gradient, which depends on
 * the units and would pass {@code exp(x)} far to the left.
 */
final class Judge {
  /** The relative error that rounding is taken to leave in a value or a slope. */
  static final double ROUNDING = 16 * Precision.EPSILON;

  private static final double NEAR = 1e-6;
  private static final double NEAR_FOR_ONE_VARIABLE = 1e-3;
  private static final double[] PROBE_LENGTHS = {1e-2, -1e-2, 1e-4, -1e-4, 1e-6, -1e-6};
  private static final int ARBITRARY_PROBES = 8;

  private final Point start;

  Judge(Point start) {
    this.start = start;
  }

  /** Each variable's magnitude. Near zero it is that of its start, or 1 if that is less. */
  double[] sizes(Point point) {
    double[] sizes = new double[point.x.length];
    Arrays.setAll(
        sizes,
        i ->
            Math.max(
                Math.abs(point.x[i]), start.x[i] == 0 ? 1 : Math.min(Math.abs(start.x[i]), 1)));
    return sizes;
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
    double[] path = MathArrays.ebeSubtract(point.x, start.x);
    double curvature = Vectors.dot(path, point.curvature.times(path));
    double uncancelled =
        Vectors.dot(
            Arrays.stream(path).map(Math::abs).toArray(), point.curvature.absoluteTimes(path));
    return hasGrown(point, 1e10) && curvature <= 1e-12 * uncancelled;
  }

  private boolean hasGrown(Point point, double factor) {
    return !all(i -> Math.abs(point.x[i]) <= factor * Math.max(1, Math.abs(start.x[i])));
  }

  /** Looks around for a lower value, which two derivatives cannot rule out: think of x^3 at 0. */
  double @Nullable [] lowerNeighbour(ValueKernel kernel, Point point, double[] softest) {
    int count = point.x.length;
    List<double[]> directions = new ArrayList<>();
    double[] sizes = sizes(point);
    directions.add(
        MathArrays.scale(1 / Vectors.norm(MathArrays.ebeDivide(softest, sizes)), softest));
    for (int i = 0; i < Math.min(count, Subproblem.MOST_DENSE); i++) {
      directions.add(Vectors.axis(count, i, sizes[i]));
    }
    for (int seed = 1; seed <= ARBITRARY_PROBES; seed++) {
      directions.add(MathArrays.ebeMultiply(Vectors.arbitrary(count, seed), sizes));
    }
    double[] best = null;
    double lowest = point.value - 1e-12 * Math.abs(point.value);
    for (double[] direction : directions) {
      for (double length : PROBE_LENGTHS) {
        double[] x = Vectors.along(point.x, length, direction);
        double value = kernel.evaluate(x);
        if (value < lowest) {
          lowest = value;
          best = x;
        }
      }
    }
    return best;
  }

  /** The variables that can move a little either way without changing the value at all. */
  List<Integer> flatVariables(ValueKernel kernel, Point point) {
    double[] sizes = sizes(point);
    double[] x = point.x.clone();
    List<Integer> flat = new ArrayList<>();
    for (int i = 0; i < x.length && flat.size() < Subproblem.MOST_DENSE; i++) {
      if (point.gradient[i] == 0 && point.diagonal[i] == 0) {
        x[i] = point.x[i] - PROBE_LENGTHS[0] * sizes[i];
        double left = kernel.evaluate(x);
        x[i] = point.x[i] + PROBE_LENGTHS[0] * sizes[i];
        if (left == point.value && kernel.evaluate(x) == point.value) {
          flat.add(i);
        }
        x[i] = point.x[i];
      }
    }
    return flat;
  }

  private boolean all(IntPredicate test) {
    return IntStream.range(0, start.x.length).allMatch(test);
  }
}
