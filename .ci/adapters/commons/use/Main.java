package use;

import io.github.dualjit.solver.commonsmath.CommonsMathAdapter;
import io.github.dualjit.text.Formula;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;

/** Fits with Commons Math, without Hipparchus. */
final class Main {
  private Main() {}

  public static void main(String[] args) {
    var problem = CommonsMathAdapter.of(Formula.parse("x^2 - 2")).leastSquares(1).build();
    double root = new LevenbergMarquardtOptimizer().optimize(problem).getPoint().getEntry(0);
    boolean right = Math.abs(root - Math.sqrt(2)) < 1e-12;
    if (!right) {
      throw new IllegalStateException("expected the square root of 2, but got " + root);
    }
  }
}
