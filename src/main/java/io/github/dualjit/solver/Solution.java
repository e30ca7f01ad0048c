package io.github.dualjit.solver;

import io.github.dualjit.solver.descent.Ending;
import io.github.dualjit.solver.descent.Inverse;
import java.util.List;

/**
 * Where a {@link Solver} stopped, and why. It is immutable, and each array that it returns is a
 * copy.
 */
public final class Solution {
  private final Ending ending;

  /** The count of residuals, or -1 if there are none. */
  private final int residuals;

  Solution(Ending ending, int residuals) {
    this.ending = ending;
    this.residuals = residuals;
  }

  /**
   * Gives the last point, whether or not it is a minimum. A variable on a bound equals it exactly.
   *
   * @return the variables, in the model's order
   */
  public double[] point() {
    return ending.x().clone();
  }

  /**
   * Gives what was minimized.
   *
   * @return the model's value or, for least squares, the whole sum of squares or of losses, not its
   *     half
   */
  public double value() {
    return ending.value();
  }

  /**
   * Gives the gradient of {@link #value}, which need not be zero on a bound or at a kink.
   *
   * @return a partial for each variable
   */
  public double[] gradient() {
    return ending.gradient().clone();
  }

  /**
   * Says why the search ended.
   *
   * @return the reason
   */
  public Stop stop() {
    return ending.stop();
  }

  /**
   * Tells success from failure.
   *
   * @return whether the point is a local minimum to working precision
   */
  public boolean converged() {
    return ending.stop().converged();
  }

  /**
   * Counts the steps that were taken.
   *
   * @return their number, without those that were tried and refused
   */
  public int iterations() {
    return ending.iterations();
  }

  /**
   * Finds the variables that do not affect the value near the point, as on a plateau.
   *
   * @return the positions of some or all of them, in ascending order
   */
  public List<Integer> flatVariables() {
    return ending.flat();
  }

  /**
   * Works out the covariance of the variables. After {@link Solver#minimize} it is the inverse
   * Hessian, which suits a negative log-likelihood. After least squares it is the inverse of {@code
   * J'J}, times the value over the degrees of freedom, at the last point whether or not that is a
   * minimum.
   *
   * @return a new covariance
   * @throws IllegalStateException with the reason, if a minimization did not end at a smooth
   *     minimum with a positive definite Hessian, or has over 1,000 variables off their bounds
   */
  public Covariance covariance() {
    Inverse inverse = ending.inverse().get();
    int freedom = residuals - inverse.rank();
    double variance = residuals < 0 ? 1 : freedom > 0 ? ending.value() / freedom : Double.NaN;
    return new Covariance(inverse, ending.inner(), ending.x().length, variance);
  }

  @Override
  public String toString() {
    return "Solution[" + stop() + " after " + iterations() + " iterations, value " + value() + "]";
  }
}
