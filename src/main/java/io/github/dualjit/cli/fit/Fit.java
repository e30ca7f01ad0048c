package io.github.dualjit.cli.fit;

import java.util.List;
import java.util.stream.IntStream;

/** Where a fit ended. */
record Fit(Problem problem, Iterate end, Stop stop, int iterations) {
  double sumOfSquares() {
    return end.getChiSquare();
  }

  int degreesOfFreedom() {
    return problem.table().rows() - end.sensitivity().rank();
  }

  /** The sum of squares for each degree of freedom. */
  double variance() {
    return degreesOfFreedom() == 0 ? Double.NaN : sumOfSquares() / degreesOfFreedom();
  }

  /** Given uncertainties are believed. Without them, the scatter about the fit stands in. */
  double[] standardErrors() {
    Sensitivity sensitivity = end.sensitivity();
    double scale = problem.weighted() ? 1 : Math.sqrt(variance());
    return IntStream.range(0, problem.parameters().size())
        .mapToDouble(
            j ->
                sensitivity.determines(j)
                    ? scale * sensitivity.unitError(j)
                    : Double.POSITIVE_INFINITY)
        .toArray();
  }

  List<String> undetermined() {
    return IntStream.range(0, problem.parameters().size())
        .filter(j -> !end.sensitivity().determines(j))
        .mapToObj(problem.parameters()::get)
        .toList();
  }
}
