package io.github.dualjit.cli.fit;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Term;
import io.github.dualjit.solver.Solution;
import io.github.dualjit.solver.Stop;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Signs that a local minimum is not the one that was wanted. */
final class Doubts {
  private static final int MOST_NODES = 2000;
  private static final int MOST_DIVISORS = 12;

  /** A fit that leaves this share of the data's variance is poor. */
  private static final double UNEXPLAINED = 0.2;

  private Doubts() {}

  /** A fitted divisor that changes its sign among the rows, so that the curve has a pole there. */
  static Optional<Expr> pole(Problem problem, double[] point) {
    List<String> parameters = problem.parameters().stream().map(Parameter::name).toList();
    return divisors(problem.equation().right()).stream()
        .filter(
            divisor ->
                !Collections.disjoint(Equation.namesIn(divisor), parameters)
                    && !Collections.disjoint(Equation.namesIn(divisor), problem.predictors()))
        .filter(divisor -> problem.equation().names().containsAll(Equation.namesIn(divisor)))
        .limit(MOST_DIVISORS)
        .filter(
            divisor -> {
              DoubleSummaryStatistics values =
                  Arrays.stream(problem.values(divisor, point)).summaryStatistics();
              return values.getMin() < 0 && values.getMax() > 0;
            })
        .findFirst();
  }

  private static List<Expr> divisors(Expr side) {
    List<Expr> divisors = new ArrayList<>();
    Deque<Term> open = new ArrayDeque<>(List.of(side));
    for (int seen = 0; seen < MOST_NODES && !open.isEmpty(); seen++) {
      Term node = open.remove();
      if (node.operation().equals("/") && node.operands().get(1) instanceof Expr divisor) {
        divisors.add(divisor);
      }
      open.addAll(node.operands());
    }
    return divisors.stream().distinct().toList();
  }

  static boolean isPoor(Problem problem, Solution end) {
    double[] left = problem.values(problem.equation().left(), end.point());
    double mean = Arrays.stream(left).average().orElse(0);
    double variation =
        IntStream.range(0, left.length)
            .mapToDouble(row -> Math.pow((left[row] - mean) / problem.sheet().uncertainty(row), 2))
            .sum();
    return end.stop() != Stop.EXACT && end.value() > UNEXPLAINED * variation;
  }
}
