package io.github.dualjit.solver.descent;

import io.github.dualjit.solver.algebra.Vectors;
import java.util.stream.IntStream;

/** A lower and an upper bound for each variable. */
public final class Box {
  /**
   * How far inside a start is moved, as a share of its size, if the model is not finite on the
   * bound.
   */
  private static final double INSET = 1e-6;

  private final double[] lower;
  private final double[] upper;

  private Box(double[] lower, double[] upper) {
    this.lower = lower;
    this.upper = upper;
  }

  /** Keeps the arrays, and refuses a box that is empty. */
  public static Box between(double[] lower, double[] upper) {
    if (lower.length != upper.length) {
      throw new IllegalArgumentException(
          "there are " + lower.length + " lower bounds, but " + upper.length + " upper ones");
    }
    for (int i = 0; i < lower.length; i++) {
      if (!(lower[i] <= upper[i]
          && lower[i] <= Double.MAX_VALUE
          && upper[i] >= -Double.MAX_VALUE)) {
        throw new IllegalArgumentException(
            "no number lies between the bounds "
                + lower[i]
                + " and "
                + upper[i]
                + " of variable "
                + i);
      }
    }
    return new Box(lower, upper);
  }

  public static Box unbounded(int count) {
    return new Box(
        Vectors.filled(count, Double.NEGATIVE_INFINITY),
        Vectors.filled(count, Double.POSITIVE_INFINITY));
  }

  public int size() {
    return lower.length;
  }

  public double lower(int variable) {
    return lower[variable];
  }

  public double upper(int variable) {
    return upper[variable];
  }

  /** The nearest point inside. */
  public double[] clamp(double[] x) {
    double[] inside = new double[x.length];
    for (int i = 0; i < x.length; i++) {
      inside[i] = x[i] < lower[i] ? lower[i] : x[i] > upper[i] ? upper[i] : x[i];
    }
    return inside;
  }

  /** Moves what lies on a bound a little way in. */
  public double[] inset(double[] x) {
    double[] inside = x.clone();
    for (int i = 0; i < x.length; i++) {
      double inset = INSET * Math.min(upper[i] - lower[i], x[i] == 0 ? 1 : Math.abs(x[i]));
      inside[i] += x[i] == lower[i] ? inset : x[i] == upper[i] ? -inset : 0;
    }
    return inside;
  }

  /** Moves what lies on a bound in by too little to change a value. */
  public double[] justInside(double[] x) {
    double[] inside = x.clone();
    for (int i = 0; i < x.length; i++) {
      double inset = Math.max(Math.ulp(x[i]), 1e-60);
      inside[i] += x[i] == lower[i] ? inset : x[i] == upper[i] ? -inset : 0;
    }
    return clamp(inside);
  }

  public boolean touches(double[] x, int variable) {
    return x[variable] == lower[variable] || x[variable] == upper[variable];
  }

  /** Whether a bound keeps the variable from going downhill. */
  public boolean holds(double[] x, int variable, double slope) {
    return (x[variable] == lower[variable] && (slope > 0 || x[variable] == upper[variable]))
        || (x[variable] == upper[variable] && slope < 0);
  }

  /** The variables that no bound holds. */
  public int[] free(double[] x, double[] gradient) {
    return IntStream.range(0, x.length).filter(i -> !holds(x, i, gradient[i])).toArray();
  }

  /** The variables that lie on no bound. */
  public int[] inner(double[] x) {
    return IntStream.range(0, x.length).filter(i -> !touches(x, i)).toArray();
  }

  /** The multiple of a change at which a variable meets a bound. */
  double room(double[] x, int variable, double change) {
    return change == 0
        ? Double.POSITIVE_INFINITY
        : (ahead(variable, change) - x[variable]) / change;
  }

  double ahead(int variable, double change) {
    return change > 0 ? upper[variable] : lower[variable];
  }
}
