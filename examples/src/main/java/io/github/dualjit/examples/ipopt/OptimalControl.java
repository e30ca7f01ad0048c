package io.github.dualjit.examples.ipopt;

import static io.github.dualjit.expr.Functions.cos;
import static io.github.dualjit.expr.Functions.sin;
import static io.github.dualjit.expr.Functions.variable;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.POSITIVE_INFINITY;

import io.github.dualjit.examples.Check;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.solver.hipparchus.HipparchusAdapter;
import io.github.dualjit.text.Formula;
import java.util.ArrayList;
import java.util.List;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;

/**
 * Steers a particle of constant thrust from rest to level flight at a given height and speed, in
 * the least time. Trapezoidal collocation turns that into 12,506 variables and 10,000 constraints.
 */
public final class OptimalControl {
  private static final int STEPS = 2_500;
  private static final double THRUST = 100;
  private static final double HEIGHT = 5;
  private static final double SPEED = 45;

  // The variables are these five at each node, and then the duration.
  private static final List<String> NAMES = List.of("x", "y", "vx", "vy", "angle");
  private static final int X = 0;
  private static final int Y = 1;
  private static final int VX = 2;
  private static final int VY = 3;
  private static final int ANGLE = 4;
  private static final int DURATION = index(STEPS + 1, 0);

  private OptimalControl() {}

  public static void main(String[] args) {
    Model model = collocation();
    Bounds defects = new Bounds(model.outputs().size() - 1, 0, 0);
    System.out.println(
        model.variables().size() + " variables, " + defects.lower.length + " constraints");

    try (Ipopt ipopt = new Ipopt(model, bounds(), defects)) {
      ipopt.option("print_level", 3);
      ipopt.option("tol", 1e-10);
      Check.near("least time", ipopt.solve(start()), exactDuration(), 1e-6);
    }
  }

  private static Model collocation() {
    List<Variable> variables = new ArrayList<>();
    for (int node = 0; node <= STEPS; node++) {
      for (String name : NAMES) {
        variables.add(variable(name + node));
      }
    }
    Variable duration = variable("duration");
    variables.add(duration);

    List<Expr> outputs = new ArrayList<>(List.of(duration));
    Expr halfStep = duration.div(2 * STEPS);
    for (int node = 0; node < STEPS; node++) {
      List<Variable> here = variables.subList(index(node, 0), index(node + 1, 0));
      List<Variable> next = variables.subList(index(node + 1, 0), index(node + 2, 0));
      List<Expr> ratesHere = rates(here);
      List<Expr> ratesNext = rates(next);
      for (int state = X; state <= VY; state++) {
        Expr change = halfStep.times(ratesHere.get(state).plus(ratesNext.get(state)));
        outputs.add(next.get(state).minus(here.get(state)).minus(change));
      }
    }
    return Model.of(outputs, variables, List.of());
  }

  private static List<Expr> rates(List<Variable> node) {
    Variable angle = node.get(ANGLE);
    return List.of(node.get(VX), node.get(VY), cos(angle).times(THRUST), sin(angle).times(THRUST));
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
    return node * NAMES.size() + quantity;
  }
}
