package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Bounds;
import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.data.LabelColumn;
import io.github.dualjit.solver.Solution;
import io.github.dualjit.solver.Solver;
import io.github.dualjit.solver.Stop;
import io.github.dualjit.solver.descent.NotFiniteException;
import io.github.dualjit.tree.Names;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the solver from the given start, and from one that it searches for if there is none or that
 * one fails.
 */
final class Fitter {
  private static final int STANDARD_ITERATIONS = 5000;

  /** Beyond this many groups, none gets a search of its own. */
  private static final int MOST_SEARCHED_GROUPS = 200;

  private final Problem problem;
  private final Unknowns unknowns;
  private final Method method;
  private final Solver ofRow;
  private final Function<double[], Solution> solver;

  Fitter(Problem problem, Unknowns unknowns, Method method, Progress progress) {
    this.problem = problem;
    this.unknowns = unknowns;
    this.method = method;

    ofRow = Solver.of(problem.rowModel(problem.residual())).withParameters(problem.heldValues());
    Solver whole =
        method
            .apply(problem.hasGroups() ? Solver.of(GroupedModel.of(problem)) : ofRow)
            .withBounds(unknowns.bounds().lower(), unknowns.bounds().upper())
            .withMaxIterations(method.mostIterations(STANDARD_ITERATIONS))
            .withProgress(
                (iteration, value, point) -> {
                  progress.show(iteration, value);
                  return true;
                });
    solver =
        problem.hasGroups()
            ? whole::leastSquares
            : start -> whole.leastSquares(problem.columns(), start);
  }

  /** What it has to say about the start goes to the notes. */
  Fit run(Consumer<String> notes) {
    StartCheck.requireUsableData(problem, unknowns);
    Solution end = unknowns.hasStart() ? fromGivenStart(notes) : fromNoStart(notes);
    if (end.converged()) {
      Doubts.pole(problem, end.point())
          .ifPresent(
              divisor ->
                  notes.accept(
                      "warning: the curve has a pole among the rows, where "
                          + Grouping.reveal(divisor.toString())
                          + " is 0"));
    }
    return new Fit(problem, unknowns, method, end);
  }

  private Solution fromNoStart(Consumer<String> notes) {
    StartSearch search = new StartSearch(problem, ofRow, method.apply(ofRow));
    String names = Names.list(problem.parameters().stream().map(Parameter::stem).toList());
    notes.accept(
        "there is no --start, so "
            + (search.isLinear()
                ? "fitting " + names + " from 1"
                : "searching for one for " + names));
    Solution end = search.isLinear() ? from(unknowns.start()) : searched(search);
    if (end == null) {
      throw StartCheck.notFinite(problem, unknowns.start());
    }
    return end;
  }

  /**
   * A start may have been chosen to pick one minimum among several, so a sound one is never
   * replaced.
   */
  private Solution fromGivenStart(Consumer<String> notes) {
    Solution first = from(unknowns.start());
    if (first == null) {
      throw StartCheck.notFinite(problem, unknowns.start());
    }
    boolean isSound = first.converged() && Doubts.pole(problem, first.point()).isEmpty();
    if (isSound
        ? !Doubts.isPoor(problem, first)
        : first.stop() == Stop.ITERATION_LIMIT && method.limitsIterations()) {
      return first;
    }
    StartSearch search = new StartSearch(problem, ofRow, method.apply(ofRow));
    Solution found = search.isLinear() ? null : searched(search);
    if (found == null
        || first.equals(better(first, found))
        || (first.converged() && !found.converged())) {
      return first;
    }
    if (!isSound) {
      notes.accept(
          "the fit from --start "
              + (first.converged() ? "put a pole among the rows" : "did not converge")
              + ", so this is from a start that a search found");
      return found;
    }
    if (found.value() < first.value() / 2) {
      notes.accept(
          "warning: this minimum is only a local one; without --start, a search finds one at "
              + Digits.of(found.value(), 6)
              + " in place of "
              + Digits.of(first.value(), 6));
    }
    return first;
  }

  private @Nullable Solution from(double[] start) {
    try {
      return solver.apply(start);
    } catch (NotFiniteException outsideTheDomain) {
      return null;
    }
  }

  private static @Nullable Solution better(@Nullable Solution first, @Nullable Solution second) {
    return first == null ? second : second == null ? first : StartSearch.better(first, second);
  }

  /** Searches with all groups alike, and then, if that may matter, within each group. */
  private @Nullable Solution searched(StartSearch search) {
    List<Parameter> parameters = problem.parameters();
    int[] all = IntStream.range(0, problem.sheet().rows()).toArray();
    double[] alike =
        search.best(
            all,
            ofRow(unknowns.start(), 0),
            new Bounds.Ends(
                widest(unknowns.bounds().lower(), Math::min),
                widest(unknowns.bounds().upper(), Math::max)));
    double[] point = new double[unknowns.names().size()];
    for (int t = 0; t < alike.length; t++) {
      Arrays.fill(
          point,
          parameters.get(t).offset(),
          parameters.get(t).offset() + parameters.get(t).size(),
          alike[t]);
    }
    Solution best = from(point);
    for (int t = 0; t < alike.length && best != null; t++) {
      LabelColumn groups = parameters.get(t).groups();
      if (groups != null && !search.isLinear(t) && groups.names().size() <= MOST_SEARCHED_GROUPS) {
        return better(best, from(searchEach(search, groups, best.point())));
      }
    }
    return best;
  }

  private double[] searchEach(StartSearch search, LabelColumn groups, double[] point) {
    List<Parameter> parameters = problem.parameters();
    for (int label = 0; label < groups.names().size(); label++) {
      int wanted = label;
      int[] rows =
          IntStream.range(0, problem.sheet().rows())
              .filter(row -> groups.ofRow()[row] == wanted)
              .toArray();
      double[] seed = ofRow(point, rows[0]);
      Bounds.Ends bounds = new Bounds.Ends(seed.clone(), seed.clone());
      int[] own =
          IntStream.range(0, seed.length)
              .filter(t -> groups.equals(parameters.get(t).groups()))
              .toArray();
      for (int t : own) {
        bounds.lower()[t] = unknowns.bounds().lower()[parameters.get(t).unknownAt(rows[0])];
        bounds.upper()[t] = unknowns.bounds().upper()[parameters.get(t).unknownAt(rows[0])];
      }
      double[] found = search.best(rows, seed, bounds);
      Arrays.stream(own).forEach(t -> point[parameters.get(t).unknownAt(rows[0])] = found[t]);
    }
    return point;
  }

  /** One for each parameter. */
  private double[] ofRow(double[] numbers, int row) {
    return problem.parameters().stream()
        .mapToDouble(parameter -> numbers[parameter.unknownAt(row)])
        .toArray();
  }

  private double[] widest(double[] ends, DoubleBinaryOperator wider) {
    return problem.parameters().stream()
        .mapToDouble(
            parameter ->
                Arrays.stream(ends, parameter.offset(), parameter.offset() + parameter.size())
                    .reduce(wider)
                    .orElseThrow())
        .toArray();
  }
}
