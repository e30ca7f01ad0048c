package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.solver.Covariance;
import io.github.dualjit.solver.Solution;
import io.github.dualjit.solver.Stop;
import io.github.dualjit.tree.Names;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.hipparchus.distribution.continuous.TDistribution;

/** Where a fit ended, and what follows from that. */
final class Fit {
  final Problem problem;
  final Unknowns unknowns;
  final Method method;
  final Solution end;
  final double[] point;
  final int degreesOfFreedom;
  final double sumOfSquares;

  /** For each unknown: infinite if it is not determined, and NaN on a bound. */
  final double[] standardErrors;

  private final Stop stop;
  private final Covariance unscaled;

  Fit(Problem problem, Unknowns unknowns, Method method, Solution end) {
    this.problem = problem;
    this.unknowns = unknowns;
    this.method = method;
    this.end = end;
    stop = end.stop();
    Covariance covariance = end.covariance();
    point = end.point();
    unscaled = covariance.unscaled();
    degreesOfFreedom = problem.sheet().rows() - covariance.rank();
    sumOfSquares =
        method.isRobust()
            ? Arrays.stream(problem.values(problem.residual(), point)).map(r -> r * r).sum()
            : end.value();
    // Given uncertainties are believed. Without them, the scatter about the fit stands in.
    standardErrors =
        IntStream.range(0, point.length)
            .mapToDouble((problem.isWeighted() ? unscaled : covariance)::standardError)
            .toArray();
  }

  boolean converged() {
    return stop.converged();
  }

  /** The sum of squares for each degree of freedom. */
  double variance() {
    return degreesOfFreedom == 0 ? Double.NaN : sumOfSquares / degreesOfFreedom;
  }

  /**
   * Half of a confidence interval, in standard errors: Student's t, unless the uncertainties were
   * given.
   */
  double reach() {
    double upper = (1 + method.confidence()) / 2;
    return problem.isWeighted()
        ? new NormalDistribution().inverseCumulativeProbability(upper)
        : degreesOfFreedom == 0
            ? Double.NaN
            : new TDistribution(degreesOfFreedom, 1e-13).inverseCumulativeProbability(upper);
  }

  double[][] correlations(int[] places) {
    double[][] block = unscaled.block(places);
    double[] errors =
        IntStream.range(0, places.length).mapToDouble(k -> Math.sqrt(block[k][k])).toArray();
    for (int i = 0; i < places.length; i++) {
      for (int j = 0; j < places.length; j++) {
        block[i][j] =
            i == j && Double.isFinite(errors[i]) ? 1 : block[i][j] / (errors[i] * errors[j]);
      }
    }
    return block;
  }

  boolean isOnABound(int unknown) {
    return unknowns.bounds().touch(point, unknown);
  }

  /** The names of the fitted unknowns that pass a test. */
  List<String> names(IntPredicate test) {
    return Arrays.stream(unknowns.fitted()).filter(test).mapToObj(unknowns.names()::get).toList();
  }

  List<String> undetermined() {
    return names(j -> Double.isInfinite(standardErrors[j]));
  }

  /** Why it ended, with the mend if it failed. */
  String reason() {
    if (stop == Stop.MINIMUM) {
      return "no step lowers the " + (method.isRobust() ? "loss" : "sum of squares");
    }
    if (converged()) {
      return stop.reason();
    }
    List<String> idle = end.flatVariables().stream().map(unknowns.names()::get).toList();
    String cause =
        stop.reason().replace("variable", "parameter")
            + (idle.isEmpty() ? "" : " (" + Names.list(idle) + ")");
    List<String> far =
        problem.predictors().stream().filter(problem.sheet()::isFarFromZero).toList();
    if (!far.isEmpty() && stop != Stop.PLATEAU) {
      String name = far.get(0);
      return (cause
              + "; "
              + Names.quote(name)
              + " lies far from zero for its spread, so subtract an offset from it, as in (")
          + (name + " - " + Digits.of(problem.sheet().extent(name).getMin()) + ")")
              .replace("- -", "+ ");
    }
    if (stop == Stop.ILL_CONDITIONED) {
      return cause
          + "; centre the predictors on the rows that each parameter acts on, or try a simpler model";
    }
    return cause
        + (stop == Stop.ITERATION_LIMIT
            ? "; raise --max-iterations, or try another --start"
            : "; try another --start or --bounds, or see whether a simpler model fits as well");
  }
}
