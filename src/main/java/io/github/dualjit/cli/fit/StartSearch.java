package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Bounds;
import io.github.dualjit.solver.Solution;
import io.github.dualjit.solver.Solver;
import io.github.dualjit.solver.Stop;
import io.github.dualjit.solver.descent.NotFiniteException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for where a fit should start, with one number for each parameter. It draws guesses for the
 * parameters that enter nonlinearly, solves for the others, and descends from the best few. It sees
 * a sample of the rows.
 */
final class StartSearch {
  private static final int MOST_ROWS = 600;
  private static final int DRAWS = 500;
  private static final int DESCENTS = 10;
  private static final int REDRAWS = 250;
  private static final int MOST_ROUNDS = 3;
  private static final int STEPS = 150;
  private static final int LINEARITY_TRIALS = 60;

  private final Problem problem;
  private final Solver plain;
  private final Solver solver;
  private final Guesses guesses;
  private final boolean[] isLinear;

  /** The solvers are those of the row model, without and with the fit's loss. */
  StartSearch(Problem problem, Solver plain, Solver solver) {
    this.problem = problem;
    this.plain = plain;
    this.solver = solver.withMaxIterations(STEPS);
    guesses = new Guesses(problem);
    isLinear = new boolean[problem.parameters().size()];
    RowFormula residual = new RowFormula(problem, problem.residual());
    for (int t = 0; t < isLinear.length; t++) {
      isLinear[t] = true;
      isLinear[t] = haveSteadySlopes(residual, t);
    }
  }

  /**
   * Whether the slopes by the linear parameters stay as those change, and that by the newest one is
   * seen at all.
   */
  private boolean haveSteadySlopes(RowFormula residual, int newest) {
    boolean isSeen = false;
    double[] none = new double[problem.parameters().stream().mapToInt(Parameter::size).sum()];
    for (int trial = 0; trial < LINEARITY_TRIALS; trial++) {
      double[] here = residual.inputs(none, guesses.below(problem.sheet().rows()));
      double[] there = here.clone();
      for (int t = 0; t < isLinear.length; t++) {
        here[t] = guesses.within(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        there[t] =
            isLinear[t]
                ? guesses.within(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY)
                : here[t];
      }
      double[] first = residual.partials(here);
      double[] second = residual.partials(there);
      for (int t = 0; t <= newest; t++) {
        if (isLinear[t]
            && (Math.abs(first[t] - second[t]) > 1e-9 * Math.abs(first[t])
                || Double.isNaN(first[t]) != Double.isNaN(second[t]))) {
          return false;
        }
      }
      isSeen |= first[newest] != 0 && Double.isFinite(first[newest]);
    }
    return isSeen;
  }

  boolean isLinear() {
    return IntStream.range(0, isLinear.length).allMatch(this::isLinear);
  }

  boolean isLinear(int parameter) {
    return isLinear[parameter];
  }

  /** The best point that it finds for these rows, or the seed. */
  double[] best(int[] rows, double[] seed, Bounds.Ends bounds) {
    Sample sample = new Sample(rows, bounds);
    int[] hard =
        IntStream.range(0, seed.length)
            .filter(t -> !isLinear[t] && bounds.lower()[t] < bounds.upper()[t])
            .toArray();
    Solution best = sample.descend(List.of(seed), 1, null);
    best =
        sample.descend(
            sample.redrawn(seed, hard, DRAWS * Math.min(hard.length, 4)), DESCENTS, best);
    for (int round = 0; round < MOST_ROUNDS && best != null && hard.length > 1; round++) {
      double before = best.value();
      for (int t : hard) {
        List<double[]> others = sample.redrawn(best.point(), new int[] {t}, REDRAWS);
        others.addAll(
            sample.redrawn(best.point(), new int[] {t, hard[guesses.below(hard.length)]}, REDRAWS));
        best = Objects.requireNonNull(sample.descend(others, 3, best));
      }
      if (!(best.value() < 0.999 * before)) {
        break;
      }
    }
    return best == null ? seed : best.point();
  }

  /** The lower one. At a tie it is one that converged, or the first. */
  static Solution better(Solution first, Solution second) {
    boolean tie = isTie(first, second);
    return (tie ? second.converged() && !first.converged() : second.value() < first.value())
        ? second
        : first;
  }

  private static boolean isTie(Solution first, Solution second) {
    return (first.stop() == Stop.EXACT && second.stop() == Stop.EXACT)
        || Math.abs(first.value() - second.value()) <= 1e-8 * first.value();
  }

  /**
   * Among equal minima, people expect small and positive numbers: a width of 2 and not -2, no alias
   * of a frequency.
   */
  private static double oddness(Solution solution) {
    return Arrays.stream(solution.point())
        .map(value -> Math.log1p(Math.abs(value)) + (value < 0 ? 0.01 : 0))
        .sum();
  }

  /** Some rows, and the bounds on them. */
  private final class Sample {
    private final Map<String, double[]> columns = new LinkedHashMap<>();
    private final Bounds.Ends bounds;

    Sample(int[] rows, Bounds.Ends bounds) {
      this.bounds = bounds;
      int count = Math.min(rows.length, MOST_ROWS);
      // One from each stretch, but not evenly, which could fall in step with a wave.
      int[] chosen =
          IntStream.range(0, count)
              .map(
                  k ->
                      rows[
                          (int) ((long) k * rows.length / count)
                              + guesses.below(rows.length / count)])
              .toArray();
      problem
          .columns()
          .forEach(
              (name, column) ->
                  columns.put(
                      name, Arrays.stream(chosen).mapToDouble(row -> column[row]).toArray()));
    }

    List<double[]> redrawn(double[] base, int[] parameters, int count) {
      List<double[]> points = new ArrayList<>();
      for (int k = 0; k < count; k++) {
        double[] point = base.clone();
        for (int t : parameters) {
          point[t] = guesses.within(bounds.lower()[t], bounds.upper()[t]);
        }
        points.add(point);
      }
      return points;
    }

    /** Descends from the most promising of the points, and returns the best end so far. */
    @Nullable Solution descend(List<double[]> points, int most, @Nullable Solution earlier) {
      List<Solution> promising =
          points.stream()
              .flatMap(point -> solveLinear(point).stream())
              .sorted(Comparator.comparingDouble(Solution::value))
              .limit(most)
              .toList();
      Solution best = earlier;
      for (Solution from : promising) {
        Solution end =
            solve(solver.withBounds(bounds.lower(), bounds.upper()), from.point()).orElse(from);
        boolean isPlainer =
            best != null && isTie(best, end) && end.converged() && oddness(end) < oddness(best);
        best = best == null || isPlainer ? end : better(best, end);
      }
      return best;
    }

    private Optional<Solution> solveLinear(double[] point) {
      double[] lower = point.clone();
      double[] upper = point.clone();
      double[] from = point.clone();
      for (int t = 0; t < point.length; t++) {
        if (isLinear[t]) {
          lower[t] = bounds.lower()[t];
          upper[t] = bounds.upper()[t];
          from[t] = 0;
        }
      }
      return solve(
          plain.withBounds(lower, upper).withProgress((iteration, value, x) -> false), from);
    }

    private Optional<Solution> solve(Solver with, double[] from) {
      try {
        return Optional.of(with.leastSquares(columns, from));
      } catch (NotFiniteException outsideTheDomain) {
        return Optional.empty();
      }
    }
  }
}
