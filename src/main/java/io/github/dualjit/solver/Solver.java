package io.github.dualjit.solver;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.solver.descent.Box;
import io.github.dualjit.solver.descent.Ending;
import io.github.dualjit.solver.descent.Monitor;
import io.github.dualjit.solver.descent.NotFiniteException;
import io.github.dualjit.solver.newton.Objective;
import io.github.dualjit.solver.newton.TrustRegion;
import io.github.dualjit.solver.shared.BoundModel;
import io.github.dualjit.solver.shared.Rows;
import io.github.dualjit.solver.squares.LevenbergMarquardt;
import io.github.dualjit.solver.squares.ModelResiduals;
import io.github.dualjit.solver.squares.Residuals;
import io.github.dualjit.solver.squares.RowResiduals;
import io.github.dualjit.solver.squares.Weighting;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a local minimum of a model, or of the sum of the squares of its outputs, within bounds.
 *
 * <pre>{@code
 * Solution found = Solver.of(Formula.parse("(1 - x)^2 + 100*(y - x^2)^2"))
 *     .withBounds(new double[] {-2, -2}, new double[] {0.5, 2})
 *     .minimize(new double[] {-1.2, 1});
 * double[] point = found.point(); // [0.5, 0.25]
 * }</pre>
 *
 * <p>There is no tolerance to set: a search goes on until rounding hides any further gain, and then
 * checks its end. A solver is immutable, and threads may share it. Those that are derived from one
 * share its kernels. If the thread is interrupted, a search ends with {@link Stop#INTERRUPTED} at
 * its last point, and leaves the thread's flag set.
 */
public final class Solver {
  /** Watches a search, on its thread. */
  @FunctionalInterface
  public interface Progress {
    /**
     * Is called after each step.
     *
     * @param iteration the steps so far
     * @param value what is being minimized
     * @param point a copy of the variables
     * @return false to end the search with {@link Stop#INTERRUPTED}
     */
    boolean goOn(int iteration, double value, double[] point);
  }

  /** One attempt from a point, which gives null if it is not finite there. */
  private interface Search {
    @Nullable Ending from(double[] x);
  }

  private static final int STANDARD_ITERATIONS = 10_000;

  private final BoundModel model;
  private final @Nullable Box box;
  private final Weighting weighting;
  private final int maxIterations;
  private final Progress progress;

  private Solver(
      BoundModel model,
      @Nullable Box box,
      Weighting weighting,
      int maxIterations,
      Progress progress) {
    this.model = model;
    this.box = box;
    this.weighting = weighting;
    this.maxIterations = maxIterations;
    this.progress = progress;
  }

  /**
   * Makes a solver that compiles with {@link Jit#standard}.
   *
   * @param model any model whose sizes and arrays are bound
   * @return a solver without bounds
   */
  public static Solver of(Model model) {
    return of(Jit.standard(), model);
  }

  /**
   * Makes a solver.
   *
   * @param jit the compiler
   * @param model any model whose sizes and arrays are bound
   * @return a solver without bounds
   * @throws IllegalArgumentException if the compiler's precision is narrower than a double's
   */
  public static Solver of(Jit jit, Model model) {
    BoundModel bound = BoundModel.of(jit, model);
    if (!List.of(Precision.FLOAT64, Precision.WIDE).contains(jit.precision())) {
      throw new IllegalArgumentException(
          "a solver needs Precision.FLOAT64 or WIDE, but was given " + jit.precision());
    }
    return new Solver(
        bound,
        null,
        new Weighting(Loss.LINEAR, 1, false),
        STANDARD_ITERATIONS,
        (iteration, value, point) -> true);
  }

  /**
   * Binds the model's parameters.
   *
   * @param values one for each, in order, leaving out any that are columns
   * @return a solver with a copy of them
   */
  public Solver withParameters(double... values) {
    return new Solver(model.withParameters(values), box, weighting, maxIterations, progress);
  }

  /**
   * Keeps the variables between bounds. A search never evaluates the model outside them, and a
   * start that lies outside is moved onto them. Equal bounds hold a variable fixed.
   *
   * @param lower one for each variable; negative infinity for none
   * @param upper one for each variable; positive infinity for none
   * @return a solver with a copy of them
   * @throws IllegalArgumentException if the lengths differ, or no number lies between a pair
   */
  public Solver withBounds(double[] lower, double[] upper) {
    Box bounds =
        Box.between(
            Objects.requireNonNull(lower, "lower is null").clone(),
            Objects.requireNonNull(upper, "upper is null").clone());
    return new Solver(model, bounds, weighting, maxIterations, progress);
  }

  /**
   * Makes least squares robust against outliers.
   *
   * @param loss what a residual costs
   * @param scale the size of residual from which it counts as an outlier
   * @return a solver with that loss
   * @throws IllegalArgumentException unless the scale is from 1e-150 to 1e150
   */
  public Solver withLoss(Loss loss, double scale) {
    Objects.requireNonNull(loss, "loss is null");
    if (!(scale >= 1e-150 && scale <= 1e150)) {
      throw new IllegalArgumentException(
          "expected a loss scale above 0, from 1e-150 to 1e150, but was given " + scale);
    }
    return new Solver(model, box, new Weighting(loss, scale, false), maxIterations, progress);
  }

  /**
   * Limits the steps, which are 10,000 at first.
   *
   * @param limit 1 or more
   * @return a solver with that limit
   * @throws IllegalArgumentException if it is less
   */
  public Solver withMaxIterations(int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("expected at least 1 iteration, but was given " + limit);
    }
    return new Solver(model, box, weighting, limit, progress);
  }

  /**
   * Reports each step.
   *
   * @param callback replaces any earlier one
   * @return a solver that calls it
   */
  public Solver withProgress(Progress callback) {
    return new Solver(
        model, box, weighting, maxIterations, Objects.requireNonNull(callback, "callback is null"));
  }

  /**
   * Minimizes the model's one output, by Newton's method with Hessian-vector products.
   *
   * @param start a finite number for each variable
   * @return the end, which may be no minimum: ask {@link Solution#converged}
   * @throws IllegalArgumentException if the start or the bounds do not fit the model, or the value
   *     or the gradient is not finite there
   * @throws IllegalStateException if data is unbound, or a loss was set
   */
  public Solution minimize(double[] start) {
    if (weighting.loss() != Loss.LINEAR) {
      throw new IllegalStateException("a loss is for leastSquares, and minimize has no residuals");
    }
    double[] x = model.checkedStart(start);
    Box bounds = boundsFor(x);
    Monitor monitor = new Monitor(maxIterations, progress);
    Objective objective = Objective.of(model, bounds);
    Ending ending =
        solve(x, bounds, from -> TrustRegion.minimize(objective, from, monitor, model.variables()));
    if (ending == null) {
      throw new NotFiniteException("the value or the gradient");
    }
    return new Solution(ending, -1);
  }

  /**
   * Minimizes the sum of the squares of the model's outputs. Up to 100 variables, a step comes from
   * the QR factor of the Jacobian, and past that from the sparse Jacobian.
   *
   * @param start a finite number for each variable
   * @return the end, which may be no minimum: ask {@link Solution#converged}
   * @throws IllegalArgumentException if the start or the bounds do not fit the model, or the sum or
   *     its gradient is not finite there
   * @throws IllegalStateException if data is unbound
   */
  public Solution leastSquares(double[] start) {
    double[] x = model.checkedStart(start);
    Box bounds = boundsFor(x);
    Monitor monitor = new Monitor(maxIterations, progress);
    return fit(new ModelResiduals(model, monitor), x, bounds, monitor);
  }

  /**
   * Fits a model whose one output is the residual of a row. The Jacobian is never stored, so there
   * may be millions of rows.
   *
   * @param columns the inputs that change from row to row, by name
   * @param start a finite number for each of the other variables
   * @return the end, which may be no minimum: ask {@link Solution#converged}
   * @throws IllegalArgumentException as {@link #leastSquares(double[])}, or if the columns do not
   *     fit the model or each other
   */
  public Solution leastSquares(Map<String, double[]> columns, double[] start) {
    Rows rows = new Rows(model, columns);
    double[] x = rows.checkedStart(start);
    return fit(new RowResiduals(rows), x, boundsFor(x), new Monitor(maxIterations, progress));
  }

  private Solution fit(Residuals residuals, double[] x, Box bounds, Monitor monitor) {
    Ending ending =
        solve(
            x,
            bounds,
            from -> LevenbergMarquardt.minimize(residuals, weighting, from, bounds, monitor));
    if (ending == null) {
      double[] values = residuals.values(bounds.clamp(x));
      throw new NotFiniteException(
          IntStream.range(0, values.length)
              .filter(i -> !Double.isFinite(values[i]))
              .mapToObj(i -> "residual " + i + ", counting from 0,")
              .findFirst()
              .orElse("the sum of squares or its gradient"));
    }
    return new Solution(ending, residuals.count());
  }

  private Box boundsFor(double[] start) {
    if (start.length == 0) {
      throw new IllegalArgumentException("expected a model with variables, but it has none");
    }
    for (int i = 0; i < start.length; i++) {
      if (!Double.isFinite(start[i])) {
        throw new IllegalArgumentException(
            "start[" + i + "] is " + start[i] + ", but must be finite");
      }
    }
    if (box != null && box.size() != start.length) {
      throw new IllegalArgumentException(
          "expected bounds for " + start.length + " variables, but was given " + box.size());
    }
    return box != null ? box : Box.unbounded(start.length);
  }

  private static @Nullable Ending solve(double[] start, Box bounds, Search search) {
    double[] x = bounds.clamp(start);
    Ending ending = search.from(x);
    return ending == null && bounds.inner(x).length < x.length
        ? search.from(bounds.inset(x))
        : ending;
  }
}
