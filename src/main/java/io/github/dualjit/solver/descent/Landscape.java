package io.github.dualjit.solver.descent;

/** The function that a search lowers. */
public interface Landscape {
  double value(double[] x);

  /** Also fills the gradient. */
  double value(double[] x, double[] gradient);
}
