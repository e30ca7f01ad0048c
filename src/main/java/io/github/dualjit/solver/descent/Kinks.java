package io.github.dualjit.solver.descent;

import io.github.dualjit.solver.algebra.ConvexHull;
import io.github.dualjit.solver.algebra.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finishes a search that has stalled where the gradient jumps. BFGS follows a crease, which it
 * takes for a very narrow valley (Lewis and Overton). The end is a minimum if the gradients around
 * it have zero in their convex hull.
 *
 * <p>It works in multiples of the variables' sizes. Outside the box the function is continued by a
 * steep cone, so that a bound is one more kink.
 */
public final class Kinks {
  /** Both the matrix of BFGS and the hull are dense. */
  public static final int MOST_VARIABLES = 500;

  private static final double FAR = 1e-2;
  private static final double NEAR = 1e-7;
  private static final double TOUCHING = 1e-13;
  private static final double STATIONARY = 1e-6;
  private static final double RUNAWAY = 1e30;
  private static final int MOST_RESTARTS = 12;
  private static final int MOST_TRIALS = 70;

  /** A point with its value and gradient. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Sample(double[] at, double value, double[] gradient) {
    boolean isFinite() {
      return Double.isFinite(value) && Vectors.areFinite(gradient);
    }

    double noise() {
      return Surroundings.ROUNDING * Math.abs(value);
    }
  }

  private final Surroundings around;
  private double[] sizes;
  private double wall;
  private Sample best;

  public Kinks(Surroundings around, double[] x) {
    this.around = around;
    sizes = around.sizes(x);
    best = sample(Vectors.over(x, sizes));
  }

  /** The lowest point so far, exactly on any bound that it all but touches. */
  public double[] point() {
    double[] x = Vectors.times(best.at, sizes);
    for (int i = 0; i < x.length; i++) {
      double reach = TOUCHING * sizes[i];
      x[i] =
          x[i] <= around.box.lower(i) + reach
              ? around.box.lower(i)
              : x[i] >= around.box.upper(i) - reach ? around.box.upper(i) : x[i];
    }
    return x;
  }

  private Sample sample(double[] at) {
    around.monitor.check();
    double[] x = Vectors.times(at, sizes);
    double[] inside = around.box.clamp(x);
    double[] gradient = new double[x.length];
    double value = around.landscape.value(inside, gradient);
    for (int i = 0; i < x.length; i++) {
      double beyond = (x[i] - inside[i]) / sizes[i];
      value += wall * Math.abs(beyond);
      boolean isFixed = around.box.lower(i) == around.box.upper(i);
      gradient[i] = beyond != 0 || isFixed ? wall * Math.signum(beyond) : gradient[i] * sizes[i];
    }
    return new Sample(at, value, gradient);
  }

  private Sample beside(double distance, double[] direction) {
    return sample(Vectors.along(best.at, distance, direction));
  }

  /**
   * Whether the gradient's change across the point survives when the interval is halved again and
   * again.
   */
  public boolean isAtOne() {
    double[] direction = Vectors.arbitrary(sizes.length, 1);
    for (int i = 0; i < sizes.length; i++) {
      double x = best.at[i] * sizes[i];
      double gap = Math.min(x - around.box.lower(i), around.box.upper(i) - x);
      direction[i] = gap > NEAR * sizes[i] ? direction[i] : 0;
    }
    Sample low = beside(-NEAR, direction);
    Sample high = beside(NEAR, direction);
    double wide = jump(low, high);
    for (int halving = 0; halving < 20; halving++) {
      Sample middle = sample(Vectors.scaled(0.5, Vectors.along(low.at, 1, high.at)));
      if (jump(low, middle) > jump(middle, high)) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return wide > 0 && Double.isFinite(wide) && jump(low, high) > 1e-3 * wide;
  }

  private static double jump(Sample a, Sample b) {
    return Vectors.norm(Vectors.along(a.gradient, -1, b.gradient));
  }

  /** Descends, and returns whether it has shown that the end is a minimum. */
  public boolean descend() {
    for (int restart = 0; restart < MOST_RESTARTS && sizes.length <= MOST_VARIABLES; restart++) {
      double[] x = point();
      sizes = around.sizes(x);
      best = sample(Vectors.over(x, sizes));
      wall = Math.max(wall, Vectors.norm(beside(NEAR, Vectors.arbitrary(x.length, 1)).gradient));
      double before = best.value;
      double[] down = wayDown();
      if (restart > 0 && down == null) {
        if (!isBeatenFromAfar()) {
          return isContinuous();
        }
      } else {
        best =
            lower(best, follow(beside(NEAR, down != null ? down : Vectors.arbitrary(x.length, 2))));
      }
      if (!(Vectors.norm(best.at) < RUNAWAY) || (restart > 1 && !(best.value < before))) {
        break;
      }
    }
    return false;
  }

  /**
   * A crease may fall too gently for its steep sides to show it. Then a descent from one side ends
   * lower.
   */
  private boolean isBeatenFromAfar() {
    double[] direction = Vectors.arbitrary(sizes.length, 4);
    Sample other = lower(follow(beside(FAR, direction)), follow(beside(-FAR, direction)));
    boolean isBeaten = other.value < best.value - 1e-12 * Math.abs(best.value) - 1e-14 * wall;
    best = isBeaten ? other : best;
    return isBeaten;
  }

  /** At a tie up to rounding it is the second, which the slopes have led to. */
  private static Sample lower(Sample first, Sample second) {
    return second.value <= first.value + first.noise() || Double.isNaN(first.value)
        ? second
        : first;
  }

  /** Null if zero lies in the hull of the gradients nearby; otherwise the best direction found. */
  private double @Nullable [] wayDown() {
    ConvexHull hull = new ConvexHull();
    double[] direction = Vectors.unit(Vectors.arbitrary(sizes.length, 3));
    double steepness = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int round = 0; round < 40 + 10 * sizes.length; round++) {
      Sample near = beside(NEAR, direction);
      if (round == 0) {
        steepness = Math.max(wall, Vectors.norm(near.gradient));
      }
      double[] gradient = Vectors.scaled(1 / steepness, near.gradient);
      if (!Vectors.areFinite(gradient) || Vectors.dot(gradient, direction) < -0.9 * least) {
        break;
      }
      boolean isNew = hull.add(gradient);
      least = Vectors.norm(hull.nearest());
      if (least <= STATIONARY) {
        return null;
      }
      direction = Vectors.scaled(-1 / least, hull.nearest());
      if (!isNew) {
        break;
      }
    }
    return direction;
  }

  /** Around a pole or a jump the gradients oppose each other too, but the value does not settle. */
  private boolean isContinuous() {
    double far = 0;
    double close = 0;
    double explained = 0;
    for (int seed = 1; seed <= 4; seed++) {
      double[] direction = Vectors.arbitrary(sizes.length, seed);
      for (int sign = -1; sign <= 1; sign += 2) {
        Sample near = beside(sign * NEAR, direction);
        far = Math.max(far, Math.abs(near.value - best.value));
        explained =
            Math.max(explained, NEAR * Vectors.norm(near.gradient) * Vectors.norm(direction));
        close = Math.max(close, Math.abs(beside(sign * TOUCHING, direction).value - best.value));
      }
    }
    return close <= 0.05 * far + best.noise() && far <= 10 * explained + 10 * best.noise();
  }

  /**
   * BFGS until no step helps. It needs a search for each variable to do the work of one Newton
   * step.
   */
  private Sample follow(Sample from) {
    int count = sizes.length;
    Sample at = from;
    double[][] inverse = new double[count][];
    double first = 1e-3 / Vectors.norm(at.gradient);
    Arrays.setAll(inverse, i -> Vectors.axis(count, i, first));
    int patience = 20 + 2 * count;
    for (int idle = at.isFinite() ? 0 : patience; idle < patience; ) {
      around.monitor.beforeMove();
      for (int search = 0; idle < patience && search < 4 + count; search++) {
        Sample next = search(at, Vectors.scaled(-1, Vectors.dots(inverse, at.gradient)));
        double[] step = Vectors.along(next.at, -1, at.at);
        // Towards a minimum of zero at zero, the value would fall until it underflows.
        boolean fell = next.value < at.value - at.noise() - 1e-30 * wall;
        idle =
            Vectors.norm(step) == 0 || !(Vectors.norm(next.at) < RUNAWAY)
                ? patience
                : fell ? 0 : idle + 1;
        update(inverse, step, Vectors.along(next.gradient, -1, at.gradient));
        at = next;
      }
      double[] x = around.box.clamp(Vectors.times(lower(best, at).at, sizes));
      around.monitor.moved(x, around.landscape.value(x));
    }
    return at;
  }

  /** Bisects until Wolfe's weak conditions hold, or else gives the lowest point that it met. */
  private Sample search(Sample from, double[] direction) {
    double slope = Vectors.dot(from.gradient, direction);
    Sample lowest = from;
    double low = 0;
    double high = Double.POSITIVE_INFINITY;
    double length = 1;
    for (int trial = 0; trial < MOST_TRIALS && slope < 0; trial++) {
      Sample next = sample(Vectors.along(from.at, length, direction));
      double nextSlope = Vectors.dot(next.gradient, direction);
      // Where the value is too coarse to show a fall, the slopes vouch for one.
      boolean falls =
          next.value < from.value + 1e-8 * length * slope
              || (next.value <= from.value + from.noise() / 2 && nextSlope < -0.9 * slope);
      if (!next.isFinite() || !falls) {
        high = length;
      } else if (nextSlope < 0.5 * slope) {
        low = length;
        lowest = next;
      } else {
        return next;
      }
      length = Double.isFinite(high) ? (low + high) / 2 : 2 * length;
    }
    return lowest;
  }

  private static void update(double[][] inverse, double[] step, double[] change) {
    double curvature = Vectors.dot(step, change);
    if (curvature > 0) {
      double[] image = Vectors.scaled(1 / curvature, Vectors.dots(inverse, change));
      double[] half =
          Vectors.along(image, -(1 + Vectors.dot(change, image)) / (2 * curvature), step);
      for (int i = 0; i < step.length; i++) {
        Vectors.addMultiple(inverse[i], -step[i], half, step.length);
        Vectors.addMultiple(inverse[i], -half[i], step, step.length);
      }
    }
  }
}
