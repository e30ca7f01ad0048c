package io.github.dualjit.solver.hipparchus;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.solver.shared.Underivable;
import io.github.dualjit.text.Formula;
import org.hipparchus.optim.OptimizationData;
import org.hipparchus.optim.SimpleBounds;
import org.hipparchus.optim.linear.LinearConstraint;
import org.hipparchus.optim.linear.LinearConstraintSet;
import org.hipparchus.optim.linear.NonNegativeConstraint;
import org.hipparchus.optim.linear.Relationship;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.vector.constrained.LagrangeSolution;
import org.hipparchus.optim.nonlinear.vector.constrained.LinearEqualityConstraint;
import org.hipparchus.optim.nonlinear.vector.constrained.SQPOptimizerGM;
import org.hipparchus.optim.nonlinear.vector.constrained.SQPOptimizerS;
import org.hipparchus.optim.nonlinear.vector.constrained.SQPOption;
import org.hipparchus.optim.nonlinear.vector.constrained.TwiceDifferentiableFunction;
import org.junit.jupiter.api.Test;

class SqpTest {
  @Test
  void solvesHockSchittkowski71() {
    HipparchusAdapter problem =
        adapt(
            """
            x1*x4*(x1 + x2 + x3) + x3
            x1^2 + x2^2 + x3^2 + x4^2 - 40
            x1*x2*x3*x4 - 25
            x1 - 1; x2 - 1; x3 - 1; x4 - 1; 5 - x1; 5 - x2; 5 - x3; 5 - x4
            """);
    LagrangeSolution best = new SQPOptimizerS().optimize(problem.sqp(1, new double[] {1, 5, 5, 1}));
    assertEquals(17.0140173, best.getValue(), 1e-4);
  }

  @Test
  void everyConstraintOfEachKindHolds() {
    HipparchusAdapter problem =
        adapt("(a + b + c + d + f)^2 + c^2 + d^2 + f^2; a - 1; b - 2; c - 3; d - 4; f + 9");
    OptimizationData[] arguments = problem.sqp(2, new double[] {5, 5, 5, 5, 5});
    double[] expected = {1, 2, 3, 4, -5};
    assertArrayEquals(expected, new SQPOptimizerS().optimize(arguments).getX().toArray(), 1e-3);
    assertArrayEquals(expected, new SQPOptimizerGM().optimize(arguments).getX().toArray(), 1e-3);
  }

  @Test
  void theHessianIsCompiledOnlyOnRequest() {
    HipparchusAdapter problem =
        HipparchusAdapter.of(Underivable.squareWithoutCurvature("square2(x) + y^2; x + y - 2"));
    double[] start = {3, 0};
    assertArrayEquals(
        new double[] {1, 1},
        new SQPOptimizerS().optimize(problem.sqp(1, start)).getX().toArray(),
        1e-3);

    SQPOption exact = new SQPOption();
    exact.setUseFunHessian(true);
    OptimizationData[] arguments = problem.sqp(1, start, exact);
    assertThrows(IllegalArgumentException.class, () -> new SQPOptimizerS().optimize(arguments));
  }

  @Test
  void theObjectiveIsTwiceDifferentiable() {
    var f = (TwiceDifferentiableFunction) adapt("x^2*y").objective().getObjectiveFunction();
    assertArrayEquals(new double[] {12, 9}, f.gradient(new double[] {3, 2}).toArray());
    assertArrayEquals(new double[][] {{4, 6}, {6, 0}}, f.hessian(new double[] {3, 2}).getData());
  }

  @Test
  void refusesWhatTheOptimizerWouldDropOrFailOn() {
    HipparchusAdapter problem = adapt("x^2 + y^2; x - 1");
    double[] start = {0, 0};
    var extra = new LinearEqualityConstraint(new double[][] {{0, 1}}, new double[] {1});
    assertThrows(IllegalArgumentException.class, () -> problem.sqp(1, start, extra));
    assertThrows(IllegalArgumentException.class, () -> problem.sqp(2, start));
    assertThrows(IllegalArgumentException.class, () -> problem.sqp(-1, start));
    assertThrows(IllegalArgumentException.class, () -> problem.sqp(1, new double[1]));
    assertThrows(IllegalArgumentException.class, () -> adapt("x^2 + y^2").sqp(0, start));
  }

  @Test
  void boundsHold() {
    double none = Double.POSITIVE_INFINITY;
    var lower = new SimpleBounds(new double[] {1.5, -none}, new double[] {none, Double.MAX_VALUE});
    var upper = new SimpleBounds(new double[] {-none, -none}, new double[] {none, 0.25});
    assertSolution(1.5, 0.5, adapt("x^2 + y^2; x + y - 2").sqp(1, new double[] {3, 0}, lower));
    assertSolution(1.75, 0.25, adapt("x^2 + y^2; x + y - 2").sqp(0, new double[] {3, 0}, upper));
    assertSolution(1.5, 0, adapt("x^2 + y^2").sqp(0, new double[] {3, 1}, lower));
  }

  @Test
  void linearConstraintsHold() {
    HipparchusAdapter bowl = adapt("(x + 1)^2 + (y - 3)^2");
    double[] start = {1, 3};
    assertSolution(0, 3, bowl.sqp(0, start, new NonNegativeConstraint(true), GoalType.MINIMIZE));
    var set =
        new LinearConstraintSet(
            new LinearConstraint(new double[] {1, 1}, Relationship.EQ, 2),
            new LinearConstraint(new double[] {0, 2}, Relationship.LEQ, 3),
            new LinearConstraint(new double[] {1, 0}, Relationship.GEQ, -4));
    assertSolution(0.5, 1.5, bowl.sqp(0, start, set));
  }

  @Test
  void refusesToMaximizeAndBoundsThatDoNotFit() {
    assertRefused("negate", GoalType.MAXIMIZE);
    assertRefused("expected 2 bounds", SimpleBounds.unbounded(3));
    assertRefused("NaN", new SimpleBounds(new double[] {0, Double.NaN}, new double[2]));
  }

  private static void assertRefused(String cause, OptimizationData option) {
    HipparchusAdapter problem = adapt("x^2 + y^2; x - 1");
    String message =
        assertThrows(IllegalArgumentException.class, () -> problem.sqp(1, new double[2], option))
            .getMessage();
    assertTrue(message.contains(cause), message);
  }

  private static void assertSolution(double x, double y, OptimizationData[] arguments) {
    double[] expected = {x, y};
    assertArrayEquals(expected, new SQPOptimizerS().optimize(arguments).getX().toArray(), 1e-3);
    assertArrayEquals(expected, new SQPOptimizerGM().optimize(arguments).getX().toArray(), 1e-3);
  }

  private static HipparchusAdapter adapt(String formula) {
    return HipparchusAdapter.of(Formula.parse(formula));
  }
}
