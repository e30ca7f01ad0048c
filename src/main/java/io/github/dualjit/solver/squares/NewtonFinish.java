package io.github.dualjit.solver.squares;

import io.github.dualjit.solver.Stop;
import io.github.dualjit.solver.algebra.Cholesky;
import io.github.dualjit.solver.algebra.Vectors;
import io.github.dualjit.solver.descent.Ending;
import io.github.dualjit.solver.descent.Monitor;
import io.github.dualjit.solver.descent.Surroundings;
import io.github.dualjit.solver.newton.Objective;
import io.github.dualjit.solver.newton.TrustRegion;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the Jacobian is singular at a minimum, as that of {@code x^2 + 1} is at 0, only the
 * residuals' own curvature shows the minimum. Newton's method sees it in differences of the
 * gradient.
 */
final class NewtonFinish {
  private static final int MOST_STEPS = 40;
  private static final double STEP = 1e-6;

  /** Differences cannot vouch for a Hessian that inflates a variance by more than this. */
  private static final double MOST_INFLATION = 1e6;

  private NewtonFinish() {}

  /** A minimum nearby at which the Hessian is clearly positive definite, or null. */
  static double @Nullable [] minimum(Cost cost, double[] from, double[] start) {
    BinaryOperator<double[]> hessianTimes =
        (x, vector) -> {
          double step = STEP / Vectors.norm(Vectors.over(vector, Surroundings.sizes(x, start)));
          return Double.isFinite(step)
              ? Vectors.scaled(
                  0.5 / step,
                  Vectors.along(
                      gradient(cost, x, step, vector), -1, gradient(cost, x, -step, vector)))
              : new double[x.length];
        };
    Monitor monitor = new Monitor(MOST_STEPS, (iteration, value, point) -> true);
    Ending end =
        TrustRegion.minimize(
            new Objective(cost, hessianTimes, cost.box()), from, monitor, List.of());
    return end != null && end.stop() == Stop.MINIMUM && isClear(end, hessianTimes, start)
        ? end.x()
        : null;
  }

  private static double[] gradient(Cost cost, double[] x, double step, double[] vector) {
    return cost.at(cost.box().clamp(Vectors.along(x, step, vector))).jacobian.gradient;
  }

  private static boolean isClear(
      Ending end, BinaryOperator<double[]> hessianTimes, double[] start) {
    int[] inner = end.inner();
    double[][] hessian = new double[inner.length][];
    Arrays.setAll(
        hessian,
        k ->
            Vectors.gather(
                hessianTimes.apply(end.x(), Vectors.axis(end.x().length, inner[k], 1)), inner));
    // On a plateau that is not quite level, the curvature is real but moves the value by nothing.
    double[] sizes = Vectors.gather(Surroundings.sizes(end.x(), start), inner);
    return Cholesky.of(hessian, 1 / MOST_INFLATION) != null
        && end.flat().isEmpty()
        && IntStream.range(0, inner.length)
            .allMatch(k -> hessian[k][k] * sizes[k] * sizes[k] > 1e-8 * end.value());
  }
}
