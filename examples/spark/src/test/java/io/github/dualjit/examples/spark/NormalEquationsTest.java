package io.github.dualjit.examples.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.exception.ConvergenceException;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NormalEquationsTest {
  /** The best line is 1 + 2t, which misses each of the four rows by 1. */
  private static final double[][] T_AND_Y = {{0, 1, 2, 3}, {2, 2, 4, 8}};

  private static double leastCost(String residual, double... start) {
    Model model = Formula.parse(residual, List.of("a", "b", "c"), List.of("t", "y"));
    PartitionPass pass = new PartitionPass(Jit.standard(), model);
    return new LevenbergMarquardtOptimizer()
        .optimize(
            new LeastSquaresBuilder()
                .model(point -> pass.over(T_AND_Y, point.toArray()).asResiduals())
                .target(new double[start.length + 1])
                .start(start)
                .maxEvaluations(200)
                .maxIterations(200)
                .build())
        .getCost();
  }

  @ParameterizedTest
  @CsvSource({
    "a + b*t - y, 1", // c is unused
    "a + (b + c)*t - y, 1",
    "a + b*c*t - y, 3",
    "a*(1 + b*t) + 0*c - y, 0", // b has no effect at the start
    "1e-9*a + 1e9*(b + c)*t - y, 0", // a small column is not a missing one
    "a + log(b + c)*t - y, 20" // the first step leaves the domain
  })
  void aRankDeficientFitFindsTheBestLine(String residual, double start) {
    double[] point = new double[3];
    Arrays.fill(point, start);
    assertEquals(2, leastCost(residual, point), 1e-8);
  }

  @Test
  void aStartWhereNothingHasASlopeIsKept() {
    assertEquals(Math.sqrt(88), leastCost("a*b*c - y + 0*t", 0, 0, 0), 1e-12);
  }

  @Test
  void aStartThatIsNotFiniteIsNoMinimum() {
    assertThrows(ConvergenceException.class, () -> leastCost("a/b + c*t - y", 1, 0, 1));
  }
}
