package io.github.dualjit.expr;

import io.github.dualjit.op.UserOps;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A curve through knots: straight lines or a natural cubic spline, straight beyond both ends. */
final class Table {
  /** The code of one derivative. */
  record LookUp(Table table, int order) implements DoubleUnaryOperator {
    @Override
    public double applyAsDouble(double x) {
      return table.evaluate(x, order);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof LookUp that && order == that.order && table.equals(that.table);
    }

    @Override
    public int hashCode() {
      return 31 * table.hashCode() + order;
    }
  }

  final boolean cubic;
  final double[] xs;
  final double[] ys;
  private final int hash;

  // Right of knot i, at a distance t: ys[i] + t*(linear[i] + t*(quadratic[i] + t*cubed[i])).
  private final double[] linear;
  private final double[] quadratic;
  private final double[] cubed;

  Table(boolean cubic, double[] knots, double[] values) {
    this.cubic = cubic;
    xs = knots.clone();
    ys = values.clone();
    requireValidKnots();
    hash = 31 * Arrays.hashCode(xs) + Arrays.hashCode(ys) + (cubic ? 1 : 0);
    int last = xs.length - 1;
    linear = new double[xs.length];
    quadratic = new double[xs.length];
    cubed = new double[xs.length];
    if (cubic) {
      solveForCurvatures();
    }
    for (int i = 0; i < last; i++) {
      linear[i] = secant(i) - width(i) * (2 * quadratic[i] + quadratic[i + 1]) / 3;
      cubed[i] = (quadratic[i + 1] - quadratic[i]) / width(i) / 3;
    }
    linear[last] = secant(last - 1) + width(last - 1) * quadratic[last - 1] / 3;
    for (int i = 0; i <= last; i++) {
      if (!Double.isFinite(3 * (xs[i] - xs[0]))
          || !Double.isFinite(linear[i])
          || !Double.isFinite(6 * cubed[i])) {
        throw new IllegalArgumentException(
            "the table's width or derivatives overflow at knot "
                + i
                + ", x = "
                + xs[i]
                + "; rescale it");
      }
    }
  }

  private void requireValidKnots() {
    if (xs.length != ys.length || xs.length < 2) {
      throw new IllegalArgumentException(
          "a table needs 2 or more knots and as many values, but was given "
              + xs.length
              + " and "
              + ys.length);
    }
    for (int i = 0; i < xs.length; i++) {
      if (!Double.isFinite(xs[i]) || !Double.isFinite(ys[i])) {
        throw new IllegalArgumentException(
            "a table needs finite numbers, but point " + i + " is (" + xs[i] + ", " + ys[i] + ")");
      }
      if (i > 0 && xs[i] <= xs[i - 1]) {
        throw new IllegalArgumentException(
            "a table's knots must increase, but knot "
                + i
                + " is "
                + xs[i]
                + " after "
                + xs[i - 1]);
      }
    }
  }

  private double width(int i) {
    return xs[i + 1] - xs[i];
  }

  private double secant(int i) {
    return (ys[i + 1] - ys[i]) / width(i);
  }

  /** Matching slopes at the inner knots is a diagonally dominant tridiagonal system. */
  private void solveForCurvatures() {
    int last = xs.length - 1;
    double[] upper = new double[last];
    for (int i = 1; i < last; i++) {
      double pivot = 2 * (width(i - 1) + width(i)) - width(i - 1) * upper[i - 1];
      upper[i] = width(i) / pivot;
      quadratic[i] = (3 * (secant(i) - secant(i - 1)) - width(i - 1) * quadratic[i - 1]) / pivot;
    }
    for (int i = last - 1; i > 0; i--) {
      quadratic[i] -= upper[i] * quadratic[i + 1];
    }
  }

  private double evaluate(double x, int order) {
    if (Double.isNaN(x)) {
      return Double.NaN;
    }
    int i = knotBefore(x);
    double t = x - xs[i];
    if (!cubic || t < 0 || i == xs.length - 1) {
      // A level end stays level out to infinity, where 0*t would be NaN.
      double value = linear[i] == 0 || t == 0 ? ys[i] : ys[i] + t * linear[i];
      return order == 0 ? value : order == 1 ? linear[i] : 0;
    }
    return switch (order) {
      case 0 -> ys[i] + t * (linear[i] + t * (quadratic[i] + t * cubed[i]));
      case 1 -> linear[i] + t * (2 * quadratic[i] + 3 * t * cubed[i]);
      case 2 -> 2 * quadratic[i] + 6 * t * cubed[i];
      default -> 6 * cubed[i];
    };
  }

  /** The last knot at or before x, or else the first. */
  private int knotBefore(double x) {
    int low = 0;
    for (int count = xs.length; count > 1; count -= count / 2) {
      int middle = low + count / 2;
      low = xs[middle] <= x ? middle : low;
    }
    return low;
  }

  UserOps named(String name) {
    int degree = cubic ? 3 : 1;
    Map<List<Integer>, Object> code = new LinkedHashMap<>();
    for (int order = 0; order <= degree; order++) {
      code.put(List.of(order), new LookUp(this, order));
    }
    return new UserOps(name, 1, code, Set.of(List.of(degree + 1)));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Table that
        && cubic == that.cubic
        && Arrays.equals(xs, that.xs)
        && Arrays.equals(ys, that.ys);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
