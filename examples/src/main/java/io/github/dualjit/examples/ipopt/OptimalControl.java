package io.github.dualjit.examples.ipopt;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import io.github.dualjit.examples.Check;
import io.github.dualjit.expr.Model;
import io.github.dualjit.solver.hipparchus.HipparchusAdapter;
import io.github.dualjit.text.Formula;
import java.util.List;
import java.util.Map;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;

/**
 * Steers a particle of constant thrust from rest to level flight at a given height and speed, in
 * the least time. Trapezoidal collocation turns that into 50,006 variables and 40,000 constraints.
 */
public final class OptimalControl {
  private static final int STEPS = 10_000;
  private static final double THRUST = 100;
  private static final double HEIGHT = 5;
  private static final double SPEED = 45;

  /** The first output is the objective, and the others are the defects, which have to be zero. */
  private static final String COLLOCATION =
      """
      var node[steps + 1, 5]   # x, y, their speeds, and the angle of the thrust
      var duration
      param thrust

      duration
      for k = 0..steps
        rate[k, 0] = node[k, 2]
        rate[k, 1] = node[k, 3]
        rate[k, 2] = thrust*cos(node[k, 4])
        rate[k, 3] = thrust*sin(node[k, 4])
      end
      for k = 0..steps-1
        for s = 0..3
          node[k+1, s] - node[k, s] - duration/(2*steps)*(rate[k, s] + rate[k+1, s])
        end
      end
      """;

  private static final int X = 0;
  private static final int Y = 1;
  private static final int VX = 2;
  private static final int VY = 3;
  private static final int ANGLE = 4;
  private static final int DURATION = index(STEPS + 1, 0);

  private OptimalControl() {}

  public static void main(String[] args) {
    Model model = Formula.parse(COLLOCATION).withData(Map.of("steps", STEPS, "thrust", THRUST));
    Bounds defects = new Bounds(model.outputCount() - 1, 0, 0);
    System.out.println(
        model.variableCount() + " variables, " + defects.lower.length + " constraints");

    try (Ipopt ipopt = new Ipopt(model, bounds(), defects)) {
      ipopt.option("print_level", 3);
      ipopt.option("tol", 1e-10);
      Check.near("least time", ipopt.solve(start()).objective(), exactDuration(), 1e-6);
    }
  }

  private static Bounds bounds() {
    Bounds bounds = new Bounds(DURATION + 1, NEGATIVE_INFINITY, POSITIVE_INFINITY);
    for (int node = 0; node <= STEPS; node++) {
      bounds.set(index(node, ANGLE), -Math.PI / 2, Math.PI / 2);
    }
    for (int state = X; state <= VY; state++) {
      bounds.set(index(0, state), 0, 0);
    }
    return bounds
        .set(index(STEPS, Y), HEIGHT, HEIGHT)
        .set(index(STEPS, VX), SPEED, SPEED)
        .set(index(STEPS, VY), 0, 0)
        .set(DURATION, 0, POSITIVE_INFINITY);
  }

  private static double[] start() {
    double[] start = new double[DURATION + 1];
    for (int node = 0; node <= STEPS; node++) {
      start[index(node, Y)] = HEIGHT * node / STEPS;
      start[index(node, VX)] = SPEED * node / STEPS;
    }
    start[DURATION] = 1;
    return start;
  }

  /** On the best path the angle's tangent falls linearly from s to -s, which integrates exactly. */
  private static double exactDuration() {
    Model endConditions =
        Formula.parse(
            """
            thrust*T*asinh(s)/s - speed
            thrust*T^2*(s*hypot(1, s) - asinh(s))/(4*s^2) - height
            """,
            List.of("T", "s"),
            List.of("thrust", "speed", "height"));
    HipparchusAdapter equations =
        HipparchusAdapter.of(endConditions).withParameters(THRUST, SPEED, HEIGHT);
    return new LevenbergMarquardtOptimizer()
        .optimize(equations.leastSquares(1, 1).build())
        .getPoint()
        .getEntry(0);
  }

  private static int index(int node, int quantity) {
    return node * (ANGLE + 1) + quantity;
  }
}
