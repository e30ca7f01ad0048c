package io.github.dualjit.solver.shared;

/** Values and their Jacobian at one point, in new arrays that a solver may keep or change. */
public final class Linearization {
  private final double[] values;
  private final double[][] columns;

  Linearization(double[] values, double[][] columns) {
    this.values = values;
    this.columns = columns;
  }

  /** One value for each row. */
  public double[] values() {
    return values;
  }

  /** The Jacobian as {@code [variable][row]}. */
  public double[][] columns() {
    return columns;
  }
}
