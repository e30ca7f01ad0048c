package io.github.dualjit.solver.commonsmath;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.text.Formula;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.ParametricUnivariateFunction;
import org.apache.commons.math3.fitting.SimpleCurveFitter;
import org.apache.commons.math3.fitting.WeightedObservedPoints;
import org.apache.commons.math3.fitting.leastsquares.GaussNewtonOptimizer;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresOptimizer.Optimum;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresProblem;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresProblem.Evaluation;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.DiagonalMatrix;
import org.apache.commons.math3.optim.SimpleVectorValueChecker;
import org.junit.jupiter.api.Test;

class LeastSquaresTest {
  private static final CommonsMathAdapter ROSENBROCK = adapt("10*(y - x^2); 1 - x");
  private static final CommonsMathAdapter DECAY = adapt("a*exp(-k*t) - y");
  private static final CommonsMathAdapter LINE = adapt("a*t + b - y");
  private static final Map<String, double[]> THREE_ROWS =
      Map.of("t", new double[] {0, 1, 2}, "y", new double[] {1, 3, 4});

  @Test
  void rejectedStepsLeaveTheSameTrailAsAHandWrittenJacobian() {
    Optimum expected =
        solve(
            ROSENBROCK
                .leastSquares(-1.2, 1)
                .model(
                    p -> new double[] {10 * (p[1] - p[0] * p[0]), 1 - p[0]},
                    p -> new double[][] {{-20 * p[0], 10}, {-1, 0}}));
    Optimum actual = solve(ROSENBROCK.leastSquares(-1.2, 1));

    assertTrue(actual.getEvaluations() > actual.getIterations() + 1, "no step was rejected");
    assertEquals(expected.getEvaluations(), actual.getEvaluations());
    assertArrayEquals(new double[] {1, 1}, actual.getPoint().toArray(), 1e-14);
  }

  @Test
  void aKeptEvaluationSurvivesTheNextOne() {
    for (LeastSquaresBuilder builder :
        List.of(
            ROSENBROCK.leastSquares(1, 1),
            DECAY.leastSquares(THREE_ROWS, 1, 1),
            DECAY.reducedLeastSquares(THREE_ROWS, 1, 1))) {
      LeastSquaresProblem problem = builder.build();
      Evaluation kept = problem.evaluate(new ArrayRealVector(new double[] {2, 3}));
      double[][] jacobian = kept.getJacobian().getData();
      double[] residuals = kept.getResiduals().toArray();

      problem.evaluate(new ArrayRealVector(new double[] {5, 7}));

      assertArrayEquals(jacobian, kept.getJacobian().getData());
      assertArrayEquals(residuals, kept.getResiduals().toArray());
    }
  }

  @Test
  void fitsALineInEveryForm() {
    for (boolean lazy : new boolean[] {false, true}) {
      for (LeastSquaresBuilder builder :
          List.of(
              adapt("b; a + b; 2*a + b").leastSquares(0, 0).target(new double[] {1, 3, 4}),
              LINE.leastSquares(THREE_ROWS, 0, 0),
              LINE.reducedLeastSquares(THREE_ROWS, 0, 0))) {
        Optimum fit = solve(builder.lazyEvaluation(lazy));
        assertArrayEquals(new double[] {1.5, 7.0 / 6}, fit.getPoint().toArray(), 1e-14);
        assertEquals(Math.sqrt(1.0 / 18), fit.getRMS(), 1e-14);
        assertArrayEquals(new double[] {0.5, -0.5}, fit.getCovariances(0).getRow(0), 1e-14);
      }
    }
  }

  @Test
  void reducedRowsGiveTheWholeFitAndItsStatistics() {
    double[] t = IntStream.range(0, 5_003).mapToDouble(i -> i / 1e3).toArray();
    double[] y = Arrays.stream(t).map(x -> 3 * Math.exp(-x) + Math.sin(1e3 * x) / 50).toArray();
    Optimum whole = solve(DECAY.leastSquares(Map.of("t", t, "y", y), 1, 4));
    Optimum reduced = solve(DECAY.reducedLeastSquares(Map.of("t", t, "y", y), 1, 4));

    assertEquals(whole.getEvaluations(), reduced.getEvaluations());
    assertArrayEquals(whole.getPoint().toArray(), reduced.getPoint().toArray(), 1e-12);
    assertArrayEquals(whole.getSigma(0).toArray(), reduced.getSigma(0).toArray(), 1e-12);
    assertEquals(whole.getCost(), reduced.getCost(), 1e-12);
    assertEquals(whole.getRMS(), reduced.getRMS(), 1e-14);
  }

  @Test
  void gaussNewtonNeedsNoFurtherSetting() {
    GaussNewtonOptimizer optimizer = new GaussNewtonOptimizer();
    Optimum valley = optimizer.optimize(ROSENBROCK.leastSquares(-1.2, 1).build());
    assertArrayEquals(new double[] {1, 1}, valley.getPoint().toArray(), 1e-14);
    for (double noise : new double[] {0, 1e-9, 0.02}) {
      Map<String, double[]> data = decay(0, noise);
      double[] expected = solve(DECAY.leastSquares(data, 2, 1.2)).getPoint().toArray();
      for (LeastSquaresBuilder builder :
          List.of(DECAY.leastSquares(data, 2, 1.2), DECAY.reducedLeastSquares(data, 2, 1.2))) {
        assertArrayEquals(expected, optimizer.optimize(builder.build()).getPoint().toArray(), 1e-8);
      }
    }
  }

  @Test
  void theCheckerLeavesLevenbergMarquardtToItsOwnTolerances() {
    var strict = new LevenbergMarquardtOptimizer().withCostRelativeTolerance(1e-15);
    LeastSquaresBuilder builder = DECAY.leastSquares(decay(0, 0.5), 1, 4);
    Optimum checked = strict.optimize(builder.build());
    Optimum unchecked = strict.optimize(builder.checker(null).build());
    assertEquals(unchecked.getEvaluations(), checked.getEvaluations());
    assertEquals(unchecked.getPoint(), checked.getPoint());
  }

  @Test
  void aCheckerOfReducedRowsSeesTheRowsOfTheData() {
    Map<String, double[]> data = decay(0, 0.02);
    var checker = new SimpleVectorValueChecker(1e-3, -1);
    Optimum whole = solve(DECAY.leastSquares(data, 1, 4).checkerPair(checker));
    Optimum reduced = solve(DECAY.reducedLeastSquares(data, 1, 4).checkerPair(checker));
    assertEquals(whole.getIterations(), reduced.getIterations());
    assertArrayEquals(whole.getPoint().toArray(), reduced.getPoint().toArray(), 1e-12);

    List<Evaluation> seen = new ArrayList<>();
    solve(DECAY.reducedLeastSquares(data, 1, 4).checker((i, before, after) -> seen.add(after)));
    Evaluation expected = DECAY.leastSquares(data, 1, 4).build().evaluate(seen.get(0).getPoint());
    assertEquals(expected.getResiduals(), seen.get(0).getResiduals());
    assertEquals(expected.getJacobian(), seen.get(0).getJacobian());
  }

  private static Map<String, double[]> decay(int batch, double noise) {
    double[] t = IntStream.range(0, 200).mapToDouble(i -> i / 50.0 + batch / 7.0).toArray();
    double[] y = Arrays.stream(t).map(x -> 3 * Math.exp(-x) + noise * Math.sin(1e3 * x)).toArray();
    return Map.of("t", t, "y", y);
  }

  @Test
  void stepsOutOfTheDomainAreRejected() {
    CommonsMathAdapter logarithm = adapt("log(a)*t - y");
    Map<String, double[]> data = Map.of("t", new double[] {1, 2}, "y", new double[] {-5, -10});
    assertEquals(
        Math.exp(-5), solve(logarithm.leastSquares(data, 9)).getPoint().getEntry(0), 1e-12);
    assertEquals(
        Math.exp(-5), solve(logarithm.reducedLeastSquares(data, 9)).getPoint().getEntry(0), 1e-12);
  }

  @Test
  void reducedRowsRefuseWhatWouldApplyToTheWrongRows() {
    LeastSquaresBuilder builder = LINE.reducedLeastSquares(THREE_ROWS, 0, 0);
    assertThrows(UnsupportedOperationException.class, () -> builder.target(new double[3]));
    assertThrows(UnsupportedOperationException.class, () -> builder.weight(new DiagonalMatrix(3)));
  }

  @Test
  void aCurveFitterKeepsEachGradientAsARow() {
    ParametricUnivariateFunction curve = adapt("a*exp(-k*t) + z").curve("t");
    double[] kept = curve.gradient(0, 3, 1, 2);
    WeightedObservedPoints points = new WeightedObservedPoints();
    for (int t = 0; t < 9; t++) {
      points.add(t, 3 * Math.exp(-0.5 * t) + 2);
    }

    double[] fitted = SimpleCurveFitter.create(curve, new double[] {1, 1, 1}).fit(points.toList());

    assertArrayEquals(new double[] {3, 0.5, 2}, fitted, 1e-10);
    assertArrayEquals(new double[] {1, 0, 1}, kept);
  }

  private static CommonsMathAdapter adapt(String formula) {
    return CommonsMathAdapter.of(Formula.parse(formula));
  }

  private static Optimum solve(LeastSquaresBuilder builder) {
    return new LevenbergMarquardtOptimizer().optimize(builder.build());
  }
}
