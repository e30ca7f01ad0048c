package io.github.dualjit.solver.commonsmath;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.dualjit.Jit;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.solver.shared.Underivable;
import io.github.dualjit.text.Formula;
import org.apache.commons.math3.analysis.MultivariateVectorFunction;
import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;
import org.apache.commons.math3.analysis.solvers.NewtonRaphsonSolver;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.SimpleValueChecker;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.gradient.NonLinearConjugateGradientOptimizer;
import org.junit.jupiter.api.Test;

class ScalarSolversTest {
  private static final CommonsMathAdapter ROSENBROCK =
      CommonsMathAdapter.of(Formula.parse("(a - x)^2 + 100*(y - x^2)^2").parameterize("a"));

  @Test
  void conjugateGradientFindsTheMinimumForEachParameter() {
    for (double a : new double[] {1, 2}) {
      CommonsMathAdapter f = ROSENBROCK.withParameters(a);
      double[] minimum =
          new NonLinearConjugateGradientOptimizer(
                  NonLinearConjugateGradientOptimizer.Formula.POLAK_RIBIERE,
                  new SimpleValueChecker(1e-15, 1e-25))
              .optimize(
                  f.objective(),
                  f.gradient(),
                  GoalType.MINIMIZE,
                  new InitialGuess(new double[] {-1.2, 1}),
                  new MaxEval(100_000))
              .getPoint();
      assertArrayEquals(new double[] {a, a * a}, minimum, 1e-6);
    }
  }

  @Test
  void theSolverMayNegateAGradientAndMoveThePointInPlace() {
    MultivariateVectorFunction gradient =
        ROSENBROCK.withParameters(1).gradient().getObjectiveFunctionGradient();
    double[] point = {0, 0};
    double[] first = gradient.value(point);
    first[0] = -first[0];
    assertArrayEquals(new double[] {-2, 0}, gradient.value(point));

    point[1] = 1;
    assertArrayEquals(new double[] {-2, 200}, gradient.value(point));
    assertArrayEquals(new double[] {2, 0}, first);
  }

  @Test
  void aLineSearchCostsNoDerivatives() {
    CommonsMathAdapter f = CommonsMathAdapter.of(Underivable.squareWithoutSlope("square2(x)"));
    assertEquals(9, f.objective().getObjectiveFunction().value(new double[] {3}));
    MultivariateVectorFunction gradient = f.gradient().getObjectiveFunctionGradient();
    assertThrows(IllegalArgumentException.class, () -> gradient.value(new double[] {3}));
  }

  @Test
  void newtonFindsARoot() {
    CommonsMathAdapter f = CommonsMathAdapter.of(Formula.parse("x^3 - c").parameterize("c"));
    double root = new NewtonRaphsonSolver(1e-14).solve(20, f.withParameters(5).univariate(), 2);
    assertEquals(Math.cbrt(5), root, 1e-15);
  }

  @Test
  void aUnivariateFunctionComposesToAnyOrder() {
    CommonsMathAdapter f =
        CommonsMathAdapter.of(Formula.parse("sin(x)*exp(c*x)").parameterize("c"));
    for (int order = 0; order <= 4; order++) {
      DerivativeStructure x = new DerivativeStructure(1, order, 0, 0.7).sqrt();
      assertArrayEquals(
          x.sin().multiply(x.multiply(2).exp()).getAllDerivatives(),
          f.withParameters(2).univariate().value(x).getAllDerivatives(),
          1e-12);
    }
  }

  @Test
  void theGivenCompilerIsUsed() {
    Jit single = Jit.standard().with(Precision.FLOAT32);
    assertEquals(1f / 3, CommonsMathAdapter.of(single, Formula.parse("1/x")).univariate().value(3));
  }
}
