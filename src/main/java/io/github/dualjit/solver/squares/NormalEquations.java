package io.github.dualjit.solver.squares;

import io.github.dualjit.solver.algebra.SparseCholesky;
import io.github.dualjit.solver.algebra.Vectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Solves {@code (J'J + damping*I)*step = -J'r} by conjugate gradients. A Cholesky factor, where
 * there is one, leaves them only its own error to mend. Columns that are not free hold zeros.
 */
final class NormalEquations implements Factored {
  /** Keeps the factor sound where J is singular, as when a whole scene may be turned. */
  private static final double LEAST_IN_FACTOR = 1e-12;

  private static final double LEAST_DAMPING = 1e-17;

  private static final double LEAST_CURVATURE = 2e-14;
  private static final double CLEAR_CURVATURE = 1e-10;
  private static final int MOST_DAMPINGS = 12;

  private final SparseJacobian.Plan plan;
  private final double[] entries;
  private final double[] downhill;
  private final int[] free;

  /** A gain below this is what rounding leaves along the directions that change nothing. */
  private final double trifle;

  private SparseCholesky.@Nullable Factor factor;
  private double factored;
  private int rank = -1;

  NormalEquations(SparseJacobian.Plan plan, double[] entries, double[] shortfall, int[] free) {
    this.plan = plan;
    this.entries = entries;
    this.free = free;
    downhill = Vectors.scaled(-1, plan.pattern.transposeTimes(entries, shortfall));
    trifle = 1e-13 * Vectors.dot(shortfall, shortfall);
  }

  /** As Moré does it, but a factorization is so dear that half the radius will do. */
  @Override
  public double[] step(double radius) {
    double high = Vectors.norm(downhill) / radius;
    double low = 0;
    double damping = radius < Iterate.ANY_RADIUS / 2 ? Math.min(plan.damping, high) : 0;
    boolean wasTooLong = false;
    for (int round = 1; ; round++) {
      double[] step = solve(downhill, damping, trifle);
      double length = Vectors.norm(step);
      boolean isFull = damping == 0 && length <= radius;
      if (isFull
          || length == 0
          || round == MOST_DAMPINGS
          || (length <= 1.1 * radius && length >= 0.5 * radius)) {
        plan.damping = damping < 4 * LEAST_IN_FACTOR ? 0 : damping / 4;
        return Vectors.gather(length > radius ? Vectors.scaled(radius / length, step) : step, free);
      }
      low = length > radius ? damping : low;
      high = length > radius ? high : damping;
      double[] unit = Vectors.unit(step);
      double next =
          damping
              + (length - 0.8 * radius)
                  / (0.8 * radius)
                  / Vectors.dot(unit, solve(unit, damping, 0));
      boolean triesNone = length < radius && next <= 0 && low == 0 && !wasTooLong;
      wasTooLong |= length > radius;
      damping =
          triesNone
              ? 0
              : next > low && next < high ? next : Math.max(1e-3 * high, Math.sqrt(low * high));
    }
  }

  private SparseCholesky.@Nullable Factor factor(double damping) {
    double wanted = Math.max(damping, LEAST_IN_FACTOR);
    if (plan.cholesky != null && (factor == null || factored != wanted)) {
      factor = null; // so that two are never held
      factor = plan.cholesky.factor(entries, wanted, plan.monitor::check);
      factored = wanted;
    }
    return factor;
  }

  private double[] solve(double[] right, double damping, double leastGain) {
    SparseCholesky.Factor inverse = factor(damping);
    int count = right.length;
    double[] solution = new double[count];
    double[] residual = right.clone();
    double[] direction = new double[count];
    double previous = 1;
    double total = 0;
    double recent = 0;
    for (int round = 1; round <= (inverse != null ? 100 : 100 + 2L * count); round++) {
      plan.monitor.check();
      double[] mended = inverse != null ? inverse.solve(residual) : residual;
      double size = Vectors.dot(residual, mended);
      if (!(size > 1e-24 * total) || (inverse != null && round > 1 && size <= 1e-10 * total)) {
        break;
      }
      direction = Vectors.along(mended, size / previous, direction);
      previous = size;
      double[] image = plan.pattern.times(entries, direction);
      double shift = Math.max(damping, LEAST_DAMPING);
      double length =
          size / (Vectors.dot(image, image) + shift * Vectors.dot(direction, direction));
      if (!Double.isFinite(length)
          || (inverse != null && round > 1 && length * size <= leastGain)) {
        break;
      }
      Vectors.addMultiple(solution, length, direction, count);
      Vectors.addMultiple(residual, -length, plan.pattern.transposeTimes(entries, image), count);
      Vectors.addMultiple(residual, -length * shift, direction, count);
      total += length * size;
      // Without a factor the gains come in bursts, so many in a row must be small.
      recent = 0.9 * recent + length * size;
      if (recent <= 1e-7 * total) {
        break;
      }
    }
    return solution;
  }

  @Override
  public int rank() {
    if (rank < 0) {
      rank = countAbove(LEAST_CURVATURE);
    }
    return rank;
  }

  @Override
  public boolean clearlyExceeds(int otherRank) {
    return countAbove(CLEAR_CURVATURE) > otherRank;
  }

  @Override
  public boolean hasFaintDirection() {
    return countAbove(CLEAR_CURVATURE) < rank();
  }

  /** A direction with less curvature than the damping shows as a pivot that grows with it. */
  private int countAbove(double curvature) {
    SparseCholesky cholesky = plan.cholesky;
    if (cholesky == null) {
      return free.length;
    }
    double[] raised = cholesky.factor(entries, 10 * curvature, plan.monitor::check).pivots();
    double[] pivots = cholesky.factor(entries, curvature, plan.monitor::check).pivots();
    return (int) IntStream.range(0, pivots.length).filter(k -> raised[k] < 2 * pivots[k]).count();
  }

  @Override
  public double[] softestDirection() {
    int count = downhill.length;
    return Vectors.gather(
        solve(Vectors.scatter(Vectors.arbitrary(free.length, 0), free, count), 1e-6, 0), free);
  }

  @Override
  public double[] column(int place) {
    double[] axis = Vectors.axis(downhill.length, free[place], 1);
    double[] column = Vectors.gather(solve(axis, 0, 0), free);
    boolean restsOnDamping = LEAST_DAMPING * Vectors.dot(column, column) > 0.01 * column[place];
    column[place] = restsOnDamping ? Double.POSITIVE_INFINITY : column[place];
    return column;
  }
}
