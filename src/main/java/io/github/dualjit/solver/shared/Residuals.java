package io.github.dualjit.solver.shared;

/** A vector function with its Jacobian. Every result is new, and threads may share an instance. */
public interface Residuals {
  /** Counts the values. */
  int size();

  /** Copies a solver's starting point, refusing one that does not match the unknowns. */
  double[] checkedStart(double[] start);

  /** Computes the values alone. */
  double[] values(double[] x);

  /** Computes the values and the Jacobian in one pass. */
  Linearization linearize(double[] x);
}
