package io.github.dualjit.solver;

/**
 * What a residual costs in {@link Solver#leastSquares}. With a scale {@code c}, a residual {@code
 * r} costs {@code c^2*rho(z)}, where {@code z = (r/c)^2}, as in SciPy's {@code least_squares}.
 */
public enum Loss {
  /** Ordinary least squares: {@code rho(z) = z}. */
  LINEAR,

  /**
   * A square up to the scale, and a straight line beyond: {@code 2*sqrt(z) - 1} for {@code z > 1}.
   */
  HUBER,

  /** A smooth form of the same: {@code 2*(sqrt(1 + z) - 1)}. */
  SOFT_L1,

  /** All but ignores far outliers, and may have several minima: {@code log(1 + z)}. */
  CAUCHY
}
