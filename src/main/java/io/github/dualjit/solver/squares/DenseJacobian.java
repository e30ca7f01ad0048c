package io.github.dualjit.solver.squares;

import io.github.dualjit.solver.algebra.SingularValues;
import io.github.dualjit.solver.algebra.Triangle;
import io.github.dualjit.solver.algebra.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * A Jacobian that is rotated into one row more than it has columns. A rotation keeps the length of
 * {@code r + J*step} for every step.
 */
final class DenseJacobian extends Jacobian {
  /**
   * A singular value this far below the largest is rounding error, which grows past a thousand
   * rows.
   */
  private static final double NEGLIGIBLE = 1e-14;

  private static final double CLEAR = 1e-8;
  private static final double FAINT = 1e-5;

  /** A variable with this share in a direction that changes nothing is not determined. */
  private static final double INVOLVED = 1e-6;

  /** Takes the rows a block at a time. */
  static final class Builder {
    private final Triangle triangle;
    private final Weighting weighting;
    private double cost;
    private long rows;

    Builder(int unknowns, Weighting weighting) {
      triangle = new Triangle(unknowns + 1);
      this.weighting = weighting;
    }

    /** The last column has the residuals. */
    void add(double[][] block, int count) {
      double[] residuals = block[block.length - 1];
      cost += weighting.cost(residuals, count);
      rows += count;
      double[] factors = weighting.weigh(residuals, count);
      for (int j = 0; factors != null && j < block.length - 1; j++) {
        for (int i = 0; i < count; i++) {
          block[j][i] *= factors[i];
        }
      }
      triangle.absorb(block, count);
    }

    Jacobian build() {
      double[][] all = triangle.columns();
      return new DenseJacobian(cost, Arrays.copyOf(all, all.length - 1), all[all.length - 1], rows);
    }
  }

  private final double[][] columns;
  private final double negligible;

  private DenseJacobian(double cost, double[][] columns, double[] residuals, long rows) {
    super(
        cost,
        residuals,
        Arrays.stream(columns).mapToDouble(Vectors::norm).toArray(),
        Vectors.scaled(2, Vectors.dots(columns, residuals)));
    this.columns = columns;
    negligible = NEGLIGIBLE * Math.max(1, Math.sqrt(rows / 1000.0));
  }

  @Override
  double[] times(double[] vector) {
    return Vectors.combination(columns, vector, residuals.length);
  }

  @Override
  Factored factor(double[] shortfall, int[] free, double[] scales) {
    double[][] scaled = new double[free.length][];
    Arrays.setAll(scaled, k -> Vectors.scaled(1 / scales[free[k]], columns[free[k]]));
    return new Spectrum(new SingularValues(scaled), shortfall, negligible);
  }

  /** In the singular vectors, the problem separates. */
  private static final class Spectrum implements Factored {
    private final double[] values;
    private final double[][] directions;
    private final double[] slopes;
    private final double largest;
    private final double least;
    private final boolean isFaint;

    Spectrum(SingularValues svd, double[] shortfall, double negligible) {
      values = svd.values;
      directions = svd.directions;
      slopes = Vectors.dots(svd.images, shortfall);
      largest = Arrays.stream(values).max().orElse(0);
      // Values that fade away without a gap are no redundancy, and are followed as far as they go.
      double usual = Math.max(negligible * largest, 1e-100);
      isFaint = countAbove(usual) > countAbove(FAINT * largest);
      least = isFaint ? usual / 40 : usual;
    }

    /**
     * Newton's method finds the damping from below, since the length's reciprocal is nearly linear
     * in it.
     */
    @Override
    public double[] step(double radius) {
      double[] step = new double[values.length];
      double damping = 0;
      for (int round = 0; round < 100; round++) {
        double[] rates = new double[values.length];
        for (int k = 0; k < step.length; k++) {
          double curvature = values[k] * values[k] + damping;
          step[k] = values[k] > least ? -slopes[k] / curvature : 0;
          rates[k] = values[k] > least ? step[k] / Math.sqrt(curvature) : 0;
        }
        double length = Vectors.norm(step);
        if (!(length > 1.001 * radius)) {
          break;
        }
        damping += Math.pow(length / Vectors.norm(rates), 2) * (length - radius) / radius;
      }
      return Vectors.combination(directions, step, step.length);
    }

    @Override
    public int rank() {
      return countAbove(least);
    }

    @Override
    public boolean clearlyExceeds(int otherRank) {
      return countAbove(CLEAR * largest) > otherRank;
    }

    @Override
    public boolean hasFaintDirection() {
      return isFaint;
    }

    private int countAbove(double level) {
      return (int) Arrays.stream(values).filter(value -> value > level).count();
    }

    @Override
    public double[] softestDirection() {
      return IntStream.range(0, values.length)
          .boxed()
          .min(Comparator.comparingDouble(k -> values[k]))
          .map(k -> directions[k])
          .orElse(new double[0]);
    }

    @Override
    public double[] column(int place) {
      double[] shares = new double[values.length];
      double idle = 0;
      for (int k = 0; k < values.length; k++) {
        double share = directions[k][place];
        shares[k] = values[k] > least ? share / (values[k] * values[k]) : 0;
        idle += values[k] > least ? 0 : share * share;
      }
      double[] column = Vectors.combination(directions, shares, shares.length);
      column[place] = Math.sqrt(idle) < INVOLVED ? column[place] : Double.POSITIVE_INFINITY;
      return column;
    }
  }
}
