package io.github.dualjit.examples;

import io.github.dualjit.Jit;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.solver.hipparchus.HipparchusAdapter;
import io.github.dualjit.text.Formula;
import java.util.Map;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.SimpleValueChecker;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.gradient.NonLinearConjugateGradientOptimizer;

/**
 * Swings a damped pendulum upright with the least effort, by single shooting: the variables are the
 * torques alone, and the model integrates the motion. An augmented Lagrangian holds the end state.
 */
public final class SwingUpByShooting {
  private static final int STEPS = 2000;
  private static final double DURATION = 5;
  private static final double DT = DURATION / STEPS;
  private static final double DRAG = 0.1;
  private static final double PENALTY = 100;
  private static final int ROUNDS = 8;
  private static final double TOLERANCE = 1e-15;

  /** The default, 1e-8, changes the cost by less than rounding long before the minimum. */
  private static final double FIRST_TRIAL_STEP = 1;

  private static final String MOTION =
      """
      var torque[n]
      param dt, drag

      acceleration(q, w, u) = u - sin(q) - drag*w
      function rungeKutta(q, w, u)
        a1 = acceleration(q, w, u)
        w2 = w + dt/2*a1;  a2 = acceleration(q + dt/2*w, w2, u)
        w3 = w + dt/2*a2;  a3 = acceleration(q + dt/2*w2, w3, u)
        w4 = w + dt*a3;    a4 = acceleration(q + dt*w3, w4, u)
        q + dt/6*(w + 2*w2 + 2*w3 + w4)
        w + dt/6*(a1 + 2*a2 + 2*a3 + a4)
      end

      angle[0] = 0
      speed[0] = 0
      for t = 0..n-1
        angle[t+1], speed[t+1] = rungeKutta(angle[t], speed[t], torque[t])
      end
      """;

  private static final String COST =
      """
      param anglePrice, speedPrice, penalty
      miss = angle[n] - pi
      effort = dt/2*sum(t = 0..n-1, torque[t]^2)
      effort + anglePrice*miss + speedPrice*speed[n] + penalty/2*(miss^2 + speed[n]^2)
      """;

  private static final String PATH = "for t = 0..n; angle[t]; speed[t]; end";

  private SwingUpByShooting() {}

  public static void main(String[] args) {
    Map<String, Number> data = Map.of("n", STEPS, "dt", DT, "drag", DRAG);
    HipparchusAdapter cost = HipparchusAdapter.of(Formula.parse(MOTION + COST).withData(data));
    ValueKernel simulation = Jit.standard().value(Formula.parse(MOTION + PATH)).withData(data);

    double[] torque = new double[STEPS];
    double[] path = new double[simulation.outputCount()];
    double anglePrice = 0;
    double speedPrice = 0;
    for (int round = 0; round < ROUNDS; round++) {
      // New prices compile nothing.
      torque = minimize(cost.withParameters(anglePrice, speedPrice, PENALTY), torque);
      simulation.evaluate(torque, path);
      anglePrice += PENALTY * (path[2 * STEPS] - Math.PI);
      speedPrice += PENALTY * path[2 * STEPS + 1];
    }

    Check.near("final angle", path[2 * STEPS], Math.PI, 1e-6);
    Check.near("final speed", path[2 * STEPS + 1], 0, 1e-6);
    Check.near("departure from Pontryagin's principle", departure(torque, path), 0, 1e-3);
  }

  private static double[] minimize(HipparchusAdapter cost, double[] start) {
    return new NonLinearConjugateGradientOptimizer(
            NonLinearConjugateGradientOptimizer.Formula.POLAK_RIBIERE,
            new SimpleValueChecker(TOLERANCE, 0),
            TOLERANCE,
            TOLERANCE,
            FIRST_TRIAL_STEP)
        .optimize(
            cost.objective(),
            cost.gradient(),
            GoalType.MINIMIZE,
            new InitialGuess(start),
            new MaxEval(100_000))
        .getPoint();
  }

  /** By the costate equations, an optimal torque obeys u'' = drag*u' - cos(angle)*u. */
  private static double departure(double[] u, double[] path) {
    double worst = 0;
    for (int t = 1; t < STEPS - 1; t++) {
      double angle = (path[2 * t] + path[2 * t + 2]) / 2; // a torque acts over a whole step
      double slope = (u[t + 1] - u[t - 1]) / (2 * DT);
      double bend = (u[t + 1] - 2 * u[t] + u[t - 1]) / (DT * DT);
      worst = Math.max(worst, Math.abs(bend - DRAG * slope + Math.cos(angle) * u[t]));
    }
    return worst;
  }
}
