package io.github.dualjit.solver.newton;

import io.github.dualjit.expr.Variable;
import io.github.dualjit.solver.algebra.Cholesky;
import io.github.dualjit.solver.algebra.Vectors;
import io.github.dualjit.solver.descent.Inverse;
import io.github.dualjit.tree.Names;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The inverse Hessian at a minimum, unless it would mislead as a covariance. */
final class InverseHessian implements Inverse {
  /** The factor is dense, and takes time by the cube. */
  private static final int MOST_VARIABLES = 1000;

  /** A pivot with a smaller share of its diagonal entry is mostly rounding. */
  private static final double LEAST_PIVOT = 1e-12;

  /** How far a slope's change may stray from what the Hessian foretells. */
  private static final double BEND_TOLERANCE = 0.1;

  private final Cholesky factor;
  private final int order;

  /** Throws an {@link IllegalStateException} with the reason, if there is none. */
  InverseHessian(
      Objective objective, Point point, int[] inner, double[] sizes, List<Variable> names) {
    order = inner.length;
    if (order > MOST_VARIABLES) {
      throw new IllegalStateException(
          String.format(
              Locale.ROOT,
              "there are %,d variables, and the Hessian is inverted for at most %,d",
              order,
              MOST_VARIABLES));
    }
    double[][] hessian = point.curvature.matrix(inner);
    if (order == point.x.length && !point.curvature.isFinite()) {
      throw new IllegalStateException("the Hessian is not finite here");
    }
    List<Variable> flat = select(names, inner, k -> !(hessian[k][k] > 0));
    if (!flat.isEmpty()) {
      throw new IllegalStateException(
          "the Hessian is not positive definite: it does not curve up in " + Names.list(flat));
    }
    List<Variable> kinked =
        select(
            names,
            inner,
            k -> !bendsAsForetold(objective, point, inner[k], hessian[k][k], sizes[inner[k]]));
    if (!kinked.isEmpty()) {
      throw new IllegalStateException(
          ("the Hessian does not describe the slope near this point in " + Names.list(kinked))
              + "; it may be a kink, the edge of the domain, or flatter than a parabola");
    }
    Cholesky found = Cholesky.of(hessian, LEAST_PIVOT);
    if (found == null) {
      throw new IllegalStateException(
          "the Hessian is not positive definite: some combination of the variables leaves the value unchanged");
    }
    factor = found;
  }

  private static List<Variable> select(List<Variable> names, int[] inner, IntPredicate test) {
    return IntStream.range(0, inner.length)
        .filter(test)
        .mapToObj(k -> names.get(inner[k]))
        .toList();
  }

  /** Derivatives at the point itself cannot see a kink there, as in abs(x) + x^2 at 0. */
  private static boolean bendsAsForetold(
      Objective objective, Point point, int variable, double curvature, double size) {
    double small = Math.min(1e-3 / Math.sqrt(curvature), 1e-4 * size);
    double reach = Math.max(small, 1e-12 * Math.abs(point.x[variable]));
    double[] gradient = new double[point.x.length];
    for (double step : new double[] {reach, -reach}) {
      double[] x = point.x.clone();
      x[variable] += step;
      objective.landscape.value(x, gradient);
      double bend = (gradient[variable] - point.gradient[variable]) / step;
      if (!(Math.abs(bend / curvature - 1) <= BEND_TOLERANCE)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public double[] column(int place) {
    return factor.solve(Vectors.axis(order, place, 1));
  }

  @Override
  public int rank() {
    return order;
  }
}
