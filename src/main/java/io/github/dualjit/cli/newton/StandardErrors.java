package io.github.dualjit.cli.newton;

import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.tree.Names;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.hipparchus.exception.MathIllegalArgumentException;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.jspecify.annotations.Nullable;

/** The roots of the inverse Hessian's diagonal at a minimum, or why they would mislead. */
public final class StandardErrors {
  /** The inverse is dense, and takes time by the cube. */
  private static final int MOST_VARIABLES = 1000;

  /** With ones on the diagonal, a smaller pivot is mostly rounding. */
  private static final double LEAST_PIVOT = 1e-12;

  /** How far a slope's change may stray from what the Hessian foretells. */
  private static final double BEND_TOLERANCE = 0.1;

  /** One for each variable, or null. */
  public final double @Nullable [] values;

  /** Empty if there are values. */
  public final String whyNone;

  private StandardErrors(double @Nullable [] values, String whyNone) {
    this.values = values;
    this.whyNone = whyNone;
  }

  private static StandardErrors none(String reason) {
    return new StandardErrors(null, reason);
  }

  /** Those where a descent from {@code start} ended. The names are the variables'. */
  public static StandardErrors of(
      Objective objective, Point start, Outcome outcome, List<String> names) {
    Point point = outcome.point();
    int count = point.x.length;
    if (!outcome.converged()) {
      return none("the search did not converge to a smooth minimum");
    }
    if (count > MOST_VARIABLES) {
      return none(
          ("there are " + Digits.count(count, "variable") + ", and the Hessian is inverted for at")
              + (" most " + Digits.grouped(MOST_VARIABLES)));
    }
    double[][] hessian = point.curvature.matrix();
    if (!point.curvature.isFinite()) {
      return none("the Hessian is not finite here");
    }
    List<String> flat = select(names, i -> !(hessian[i][i] > 0));
    if (!flat.isEmpty()) {
      return none(
          "the Hessian is not positive definite: it does not curve up in " + Names.list(flat));
    }
    double[] sizes = new Judge(start).sizes(point);
    List<String> kinked =
        select(names, i -> !bendsAsForetold(objective, point, i, hessian[i][i], sizes[i]));
    if (!kinked.isEmpty()) {
      return none(
          ("the Hessian does not describe the slope near this point in " + Names.list(kinked))
              + "; it may be a kink, the edge of the domain, or flatter than a parabola");
    }
    return invert(hessian);
  }

  private static List<String> select(List<String> names, IntPredicate test) {
    return IntStream.range(0, names.size()).filter(test).mapToObj(names::get).toList();
  }

  /** Derivatives at the point itself cannot see a kink there, as in abs(x) + x^2 at 0. */
  private static boolean bendsAsForetold(
      Objective objective, Point point, int variable, double curvature, double size) {
    double small = Math.min(1e-3 / Math.sqrt(curvature), 1e-4 * size);
    double reach = Math.max(small, 1e-12 * Math.abs(point.x[variable]));
    for (double step : new double[] {reach, -reach}) {
      double[] x = point.x.clone();
      x[variable] += step;
      double bend = (objective.gradient(x)[variable] - point.gradient[variable]) / step;
      if (!(Math.abs(bend / curvature - 1) <= BEND_TOLERANCE)) {
        return false;
      }
    }
    return true;
  }

  /** Scales the diagonal to ones first, so that the variables' units do not decide the verdict. */
  private static StandardErrors invert(double[][] hessian) {
    double[] scales = new double[hessian.length];
    Arrays.setAll(scales, i -> Math.sqrt(hessian[i][i]));
    for (int row = 0; row < scales.length; row++) {
      for (int column = 0; column < scales.length; column++) {
        hessian[row][column] /= scales[row] * scales[column];
      }
    }
    RealMatrix inverse;
    try {
      inverse =
          new CholeskyDecomposition(new Array2DRowRealMatrix(hessian, false), 0, LEAST_PIVOT)
              .getSolver()
              .getInverse();
    } catch (MathIllegalArgumentException singular) {
      return none(
          "the Hessian is not positive definite: some combination of the variables leaves the"
              + " value unchanged");
    }
    double[] errors = new double[scales.length];
    Arrays.setAll(errors, i -> Math.sqrt(inverse.getEntry(i, i)) / scales[i]);
    return new StandardErrors(errors, "");
  }
}
