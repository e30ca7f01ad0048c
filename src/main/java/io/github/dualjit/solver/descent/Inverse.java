package io.github.dualjit.solver.descent;

/** The inverse of the curvature at an end point, over the variables that lie on no bound. */
public interface Inverse {
  /** A column, whose own entry is infinite if the variable is not determined. */
  double[] column(int place);

  /** How many combinations of the variables are determined. */
  int rank();
}
