package io.github.dualjit.solver.squares;

/** The residuals of one search. */
public interface Residuals {
  int count();

  double[] values(double[] x);

  /** Reuses no array of an earlier result. */
  Jacobian linearize(double[] x, Weighting weighting);

  /** Whether no residual can depend on the variable at all. */
  boolean neverUse(int variable);
}
