package io.github.dualjit.jmh.workload;

import io.github.dualjit.solver.hipparchus.HipparchusAdapter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.hipparchus.analysis.differentiation.Gradient;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresBuilder;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;
import org.hipparchus.optim.nonlinear.vector.leastsquares.MultivariateJacobianFunction;
import org.hipparchus.util.Pair;

/**
 * Hipparchus's Levenberg-Marquardt, fitting {@link Peaks} to noisy data. Each call starts from the
 * formula's text, so it includes compilation.
 */
public record Fit(int size) implements Workload {
  private static final int UNKNOWNS = Peaks.UNKNOWNS;
  private static final double NOISE = 2.5;
  private static final int MOST_STEPS = 100;

  @Override
  public String id() {
    return "fit-" + size;
  }

  @Override
  public List<Contestant> contestants() {
    return List.of(
        Contestant.MASKED, Contestant.REDUCED, Contestant.DIFFERENCES, Contestant.HIPPARCHUS);
  }

  /** The solver stops when the cost is steady to 10 digits, so the point is to about half that. */
  @Override
  public double tolerance(Contestant contestant) {
    return 1e-5;
  }

  @Override
  public Call prepare(Contestant contestant) {
    double[] t = Peaks.times(size);
    double[] y = new double[size];
    double[] truth = Peaks.coefficients();
    Random random = new Random(1);
    Arrays.setAll(y, i -> Peaks.curve(truth, t[i]) + NOISE * random.nextGaussian());
    return new Call(new double[] {94, 0.009, 99, 63, 25, 71, 180, 20}) {
      private double[] solution = {};

      @Override
      double at(double[] start) {
        var problem = pose(contestant, t, y, start).build();
        var optimum = new LevenbergMarquardtOptimizer().optimize(problem);
        solution = optimum.getPoint().toArray();
        if (!(optimum.getRMS() < 1.2 * NOISE)) {
          throw new IllegalStateException(id() + " stopped at an RMS of " + optimum.getRMS());
        }
        return optimum.getCost();
      }

      @Override
      List<double[]> outputs() {
        return List.of(solution);
      }
    };
  }

  private static LeastSquaresBuilder pose(
      Contestant contestant, double[] t, double[] y, double[] start) {
    if (contestant == Contestant.HIPPARCHUS || contestant == Contestant.DIFFERENCES) {
      MultivariateJacobianFunction model =
          contestant == Contestant.HIPPARCHUS
              ? b -> byGradients(b.toArray(), t)
              : b -> byDifferences(b.toArray(), t);
      return new LeastSquaresBuilder()
          .model(model)
          .target(y)
          .start(start)
          .maxEvaluations(MOST_STEPS)
          .maxIterations(MOST_STEPS);
    }
    HipparchusAdapter adapter = HipparchusAdapter.of(contestant.jit(), Peaks.residual());
    Map<String, double[]> columns = Map.of("t", t, "y", y);
    return contestant == Contestant.REDUCED
        ? adapter.reducedLeastSquares(columns, start)
        : adapter.leastSquares(columns, start);
  }

  private static Pair<RealVector, RealMatrix> byGradients(double[] b, double[] t) {
    Peaks.OnGradients curve = new Peaks.OnGradients(b);
    double[] values = new double[t.length];
    double[][] jacobian = new double[t.length][];
    for (int i = 0; i < t.length; i++) {
      Gradient height = curve.at(t[i]);
      values[i] = height.getValue();
      jacobian[i] = height.getGradient();
    }
    return pair(values, jacobian);
  }

  private static Pair<RealVector, RealMatrix> byDifferences(double[] b, double[] t) {
    double[][] moved = new double[UNKNOWNS][];
    double[] overStep = new double[UNKNOWNS];
    for (int j = 0; j < UNKNOWNS; j++) {
      moved[j] = b.clone();
      moved[j][j] *= 1 + 0x1p-26;
      overStep[j] = 1 / (moved[j][j] - b[j]);
    }
    double[] values = new double[t.length];
    double[][] jacobian = new double[t.length][];
    for (int i = 0; i < t.length; i++) {
      values[i] = Peaks.curve(b, t[i]);
      jacobian[i] = new double[UNKNOWNS];
      for (int j = 0; j < UNKNOWNS; j++) {
        jacobian[i][j] = (Peaks.curve(moved[j], t[i]) - values[i]) * overStep[j];
      }
    }
    return pair(values, jacobian);
  }

  private static Pair<RealVector, RealMatrix> pair(double[] values, double[][] jacobian) {
    return new Pair<>(
        new ArrayRealVector(values, false), new Array2DRowRealMatrix(jacobian, false));
  }
}
