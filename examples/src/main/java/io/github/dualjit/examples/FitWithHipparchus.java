package io.github.dualjit.examples;

import io.github.dualjit.expr.Model;
import io.github.dualjit.solver.hipparchus.HipparchusAdapter;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresOptimizer.Optimum;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresProblem;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;

/** Fits a decay to a million noisy rows with Hipparchus's Levenberg-Marquardt. */
public final class FitWithHipparchus {
  private static final double NOISE = 0.05;

  private FitWithHipparchus() {}

  public static void main(String[] args) {
    Random random = new Random(1);
    double[] t = random.doubles(1_000_000, 0, 10).toArray();
    double[] y = new double[t.length];
    Arrays.setAll(y, i -> 3 * Math.exp(-0.4 * t[i]) + NOISE * random.nextGaussian());

    Model residual = Formula.parse("a*exp(-k*t) - y");
    LeastSquaresProblem problem =
        HipparchusAdapter.of(residual).reducedLeastSquares(Map.of("t", t, "y", y), 1, 1).build();
    Optimum fit = new LevenbergMarquardtOptimizer().optimize(problem);

    Check.near("a", fit.getPoint().getEntry(0), 3, 1e-3);
    Check.near("k", fit.getPoint().getEntry(1), 0.4, 2e-4);
    Check.near("rms", fit.getRMS(), NOISE, 2e-4);
  }
}
