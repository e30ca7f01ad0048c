package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Bounds;
import io.github.dualjit.cli.data.LabelColumn;
import io.github.dualjit.solver.Covariance;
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
  private final Progress progress;
  private final Solver ofRow;
  private final Function<double[], Solution> solver;

  Fitter(Problem problem, Unknowns unknowns, Method method, Progress progress) {
    this.problem = problem;
    this.unknowns = unknowns;
    this.method = method;
    this.progress = progress;
    ofRow = Solver.of(problem.rowModel(problem.residual())).withParameters(problem.heldValues());
    solver = solverFor(problem, method.mostIterations(STANDARD_ITERATIONS));
  }

  private Function<double[], Solution> solverFor(Problem some, int mostIterations) {
    Solver whole =
        method
            .apply(some.hasGroups() ? Solver.of(GroupedModel.of(some)) : ofRow)
            .withBounds(unknowns.bounds().lower(), unknowns.bounds().upper())
            .withMaxIterations(mostIterations)
            .withProgress(
                (iteration, value, point) -> {
                  progress.show(iteration, value);
                  return true;
                });
    return some.hasGroups()
        ? whole::leastSquares
        : start -> whole.leastSquares(some.columns(), start);
  }

  /** What it has to say about the start goes to the notes. */
  Fit run(Consumer<String> notes) {
    StartCheck.requireUsableData(problem, unknowns);
    Solution first = unknowns.hasStart() ? from(unknowns.start()) : null;
    if (unknowns.hasStart() && first == null) {
      throw StartCheck.notFinite(problem, unknowns.start());
    }
    if (first != null
        && (first.converged()
            || (first.stop() == Stop.ITERATION_LIMIT && method.limitsIterations()))) {
      return judge(first);
    }
    StartSearch search = new StartSearch(problem, ofRow, method.apply(ofRow));
    boolean isLinear = IntStream.range(0, problem.terms().size()).allMatch(search::isLinear);
    if (!unknowns.hasStart()) {
      String names = Names.list(problem.terms().stream().map(Term::stem).toList());
      notes.accept(
          "there is no --start, so "
              + (isLinear ? "fitting " + names + " from 1" : "searching for one for " + names));
    }
    Solution best = isLinear && first == null ? from(unknowns.start()) : first;
    if (!isLinear) {
      best = better(best, searched(search));
    }
    if (best == null) {
      throw StartCheck.notFinite(problem, unknowns.start());
    }
    if (first != null && best.value() != first.value()) {
      notes.accept(
          "the fit from --start did not converge ("
              + Fit.cause(first.stop())
              + "), so this is from a start that a search found");
    }
    return judge(best);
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
    List<Term> terms = problem.terms();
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
          point, terms.get(t).offset(), terms.get(t).offset() + terms.get(t).size(), alike[t]);
    }
    Solution best = from(point);
    for (int t = 0; t < alike.length && best != null; t++) {
      LabelColumn groups = terms.get(t).groups();
      if (groups != null && !search.isLinear(t) && groups.names().size() <= MOST_SEARCHED_GROUPS) {
        return better(best, from(searchEach(search, groups, best.point())));
      }
    }
    return best;
  }

  private double[] searchEach(StartSearch search, LabelColumn groups, double[] point) {
    List<Term> terms = problem.terms();
    for (int label = 0; label < groups.names().size(); label++) {
      int own = label;
      int[] rows =
          IntStream.range(0, problem.sheet().rows())
              .filter(row -> groups.ofRow()[row] == own)
              .toArray();
      double[] seed = ofRow(point, rows[0]);
      Bounds.Ends bounds = new Bounds.Ends(seed.clone(), seed.clone());
      int[] ownTerms =
          IntStream.range(0, seed.length)
              .filter(t -> groups.equals(terms.get(t).groups()))
              .toArray();
      for (int t : ownTerms) {
        bounds.lower()[t] = unknowns.bounds().lower()[terms.get(t).unknownAt(rows[0])];
        bounds.upper()[t] = unknowns.bounds().upper()[terms.get(t).unknownAt(rows[0])];
      }
      double[] found = search.best(rows, seed, bounds);
      Arrays.stream(ownTerms).forEach(t -> point[terms.get(t).unknownAt(rows[0])] = found[t]);
    }
    return point;
  }

  /** One for each term. */
  private double[] ofRow(double[] numbers, int row) {
    return problem.terms().stream().mapToDouble(term -> numbers[term.unknownAt(row)]).toArray();
  }

  private double[] widest(double[] ends, DoubleBinaryOperator wider) {
    return problem.terms().stream()
        .mapToDouble(
            term ->
                Arrays.stream(ends, term.offset(), term.offset() + term.size())
                    .reduce(wider)
                    .orElseThrow())
        .toArray();
  }

  /**
   * Parameters that only a distant origin makes redundant are not redundant: their minimum is out
   * of reach.
   */
  private Fit judge(Solution end) {
    Covariance covariance = end.covariance();
    List<String> far =
        problem.predictors().stream().filter(problem.sheet()::isFarFromZero).toList();
    int unbound =
        end.point().length - unknowns.bounds().touched(end.point(), unknowns.names()).size();
    boolean isHidden =
        end.stop() != Stop.EXACT
            && !far.isEmpty()
            && covariance.rank() < unbound
            && rankNearZero(far, end.point()) > covariance.rank();
    return new Fit(
        problem,
        unknowns,
        method,
        end,
        isHidden ? Stop.ILL_CONDITIONED : end.stop(),
        covariance,
        far);
  }

  private int rankNearZero(List<String> columns, double[] point) {
    try {
      return solverFor(problem.with(problem.sheet().nearZero(columns)), 1)
          .apply(point)
          .covariance()
          .rank();
    } catch (NotFiniteException outsideTheDomain) {
      return 0;
    }
  }
}
