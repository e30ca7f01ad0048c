package io.github.dualjit.solver.hipparchus;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.solver.shared.BoundModel;
import io.github.dualjit.solver.shared.Curve;
import io.github.dualjit.solver.shared.Ode;
import io.github.dualjit.solver.shared.Outputs;
import io.github.dualjit.solver.shared.Rows;
import io.github.dualjit.solver.shared.Univariate;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.hipparchus.CalculusFieldElement;
import org.hipparchus.analysis.ParametricUnivariateFunction;
import org.hipparchus.analysis.differentiation.UnivariateDifferentiableFunction;
import org.hipparchus.ode.ODEJacobiansProvider;
import org.hipparchus.optim.OptimizationData;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunctionGradient;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresBuilder;

/**
 * Presents a model through the interfaces of Hipparchus's solvers, and {@linkplain #trace traces}
 * code that is generic in its fields.
 *
 * <pre>{@code
 * Model residual = Formula.parse("a*exp(-k*t) - y");
 * LeastSquaresProblem problem =
 *     HipparchusAdapter.of(residual).leastSquares(Map.of("t", t, "y", y), 1, 0.1).build();
 * RealVector fitted = new LevenbergMarquardtOptimizer().optimize(problem).getPoint(); // a, k
 * }</pre>
 *
 * <p>An adapter and the functions that it returns are immutable and may be shared between threads;
 * a builder is not. Functions return new arrays and remember nothing of a point, so a solver may
 * keep or change whatever it is given. Each kernel is compiled once, at the latest when a solver
 * first calls it, and is shared with the adapters that {@link #withParameters} returns.
 *
 * <p>A structured model keeps its loops. Bind its sizes and arrays first, with {@link
 * Model#withData}.
 *
 * <p>Arrays are copied, and a null is a {@link NullPointerException}. Every method that returns
 * something for a solver throws an {@link IllegalStateException} if parameters or data are unbound,
 * and an {@link IllegalArgumentException} if they were given the wrong number of values.
 */
@SuppressWarnings("exports") // a transitive dependency would break users who lack the solver
public final class HipparchusAdapter {
  private final BoundModel model;

  private HipparchusAdapter(BoundModel model) {
    this.model = model;
  }

  /**
   * Adapts a model with the standard compiler.
   *
   * @param model what the solver evaluates
   * @return the adapter
   */
  public static HipparchusAdapter of(Model model) {
    return of(Jit.standard(), model);
  }

  /**
   * Adapts a model with a chosen compiler.
   *
   * @param jit compiles the kernels
   * @param model what the solver evaluates
   * @return the adapter
   */
  public static HipparchusAdapter of(Jit jit, Model model) {
    return new HipparchusAdapter(BoundModel.of(jit, model));
  }

  /**
   * Makes a model of a method that is generic in {@link CalculusFieldElement}, by running it once.
   * Its loops are written out, and the data that it reads becomes constants.
   *
   * @param variableCount the length of the method's argument
   * @param method computes the output, as in {@code x -> energy(x, masses)}
   * @return a model whose variables are {@code x[0]}, {@code x[1]} and so on
   * @throws UnsupportedOperationException if the method asks for the value of a number that depends
   *     on a variable, even if it catches that exception; see {@link Traced} and {@link #whereLess}
   * @throws IllegalArgumentException if there is no variable, or a number depends on the variables
   *     of another trace
   */
  public static Model trace(int variableCount, Function<Traced[], Traced> method) {
    return Trace.model(variableCount, x -> new Traced[] {method.apply(x)});
  }

  /**
   * As {@link #trace}, for a method with several outputs.
   *
   * @param variableCount the length of the method's argument
   * @param method computes the outputs
   * @return a model whose variables are {@code x[0]}, {@code x[1]} and so on
   * @throws UnsupportedOperationException as {@link #trace} does
   * @throws IllegalArgumentException as {@link #trace} does, or if there is no output
   */
  public static Model traceOutputs(int variableCount, Function<Traced[], Traced[]> method) {
    return Trace.model(variableCount, method);
  }

  /**
   * Chooses in a way that can be traced. Nothing of the other branch reaches the value or a
   * derivative. In any other field it compares the real parts, so the calling code stays generic.
   *
   * @param <T> the field's elements
   * @param a the left side of the test
   * @param b the right side of the test
   * @param then the result where {@code a < b}
   * @param otherwise the result elsewhere, and where {@code a} or {@code b} is NaN
   * @return {@code a < b ? then : otherwise}
   */
  public static <T extends CalculusFieldElement<T>> T whereLess(T a, T b, T then, T otherwise) {
    Objects.requireNonNull(then, "then is null");
    Objects.requireNonNull(otherwise, "otherwise is null");
    if (a instanceof Traced left) {
      Traced chosen = Traced.whereLess(left, (Traced) b, (Traced) then, (Traced) otherwise);
      return a.getField().getRuntimeClass().cast(chosen);
    }
    return a.getReal() < b.getReal() ? then : otherwise;
  }

  /**
   * Binds the parameters, without compiling again.
   *
   * @param values one for each parameter in the model's order, leaving out any that will be named
   *     as a column, the abscissa or time
   * @return an adapter with those values; this one is unchanged
   */
  public HipparchusAdapter withParameters(double... values) {
    return new HipparchusAdapter(model.withParameters(values));
  }

  /**
   * Minimizes the sum of the squares of the outputs. The builder has a target of zeros, limits of
   * 10,000 evaluations and iterations, and a checker that stops Gauss-Newton where a negligible
   * step no longer lowers the cost, all of which can be changed. The solver reports residuals as
   * the target minus the outputs.
   *
   * @param start one value for each variable
   * @return a builder that is ready to build
   * @throws IllegalArgumentException if there is no variable, or the start has the wrong length
   */
  public LeastSquaresBuilder leastSquares(double... start) {
    return LeastSquares.builder(new Outputs(model), start);
  }

  /**
   * Minimizes the sum of the squares of one output over rows of data. The builder is set up as by
   * {@link #leastSquares(double...)}, with one residual for each row.
   *
   * @param columns the data, by the name of a variable or a parameter
   * @param start one value for each variable that is not a column, in the model's order
   * @return a builder that is ready to build
   * @throws IllegalArgumentException if the model has several outputs or nothing to fit, a column
   *     is not one of its inputs, the columns are empty or uneven, or the start has the wrong
   *     length
   */
  public LeastSquaresBuilder leastSquares(Map<String, double[]> columns, double... start) {
    return LeastSquares.builder(new Rows(model, columns), start);
  }

  /**
   * Poses the fit of {@link #leastSquares(Map, double...)} so that the solver's time and memory do
   * not grow with the rows. Each evaluation rotates them into n + 1 rows, for n unknowns.
   *
   * <p>The steps, cost, RMS, chi-square and covariances are the whole problem's, up to rounding.
   * The residuals, the Jacobian and the observation size are those of the rotated rows, though a
   * checker sees those of the data. The builder refuses a target or weights, which belong in the
   * formula, with an {@link UnsupportedOperationException}. Where a partial is not finite, neither
   * is the cost.
   *
   * @param columns the data, by the name of a variable or a parameter
   * @param start one value for each variable that is not a column, in the model's order
   * @return a builder that is ready to build
   * @throws IllegalArgumentException if the model has several outputs or nothing to fit, a column
   *     is not one of its inputs, the columns are empty or uneven, or the start has the wrong
   *     length
   */
  public LeastSquaresBuilder reducedLeastSquares(Map<String, double[]> columns, double... start) {
    return ReducedBuilder.of(new Rows(model, columns), start);
  }

  /**
   * Gives an optimizer the value, which costs no derivatives.
   *
   * @return the objective
   * @throws IllegalArgumentException if the model has several outputs
   */
  public ObjectiveFunction objective() {
    return Objective.of(model);
  }

  /**
   * Gives an optimizer the gradient of the {@link #objective()}.
   *
   * @return the gradient
   * @throws IllegalArgumentException if the model has several outputs
   */
  public ObjectiveFunctionGradient gradient() {
    return Objective.gradientOf(model);
  }

  /**
   * Poses a constrained minimization for {@code SQPOptimizerS} or {@code SQPOptimizerGM}. The first
   * output is the objective, the next ones must equal zero, and the rest must be at least zero. The
   * Hessian is compiled only if an {@code SQPOption} asks for it.
   *
   * <p>{@code SimpleBounds}, a {@code NonNegativeConstraint} and a {@code LinearConstraintSet}
   * become further constraints, after the model's own of the same kind.
   *
   * @param equalities how many outputs must equal zero
   * @param start one value for each variable
   * @param options further arguments for the optimizer, such as an {@code SQPOption}
   * @return all the arguments of {@code optimize}
   * @throws IllegalArgumentException if there is no constraint, the model has fewer than {@code
   *     equalities}, the start or the bounds have the wrong length, or an option is {@code
   *     GoalType.MAXIMIZE}, an objective or a {@code Constraint}, which the optimizer would drop
   */
  public OptimizationData[] sqp(int equalities, double[] start, OptimizationData... options) {
    return Sqp.arguments(model, equalities, start, options);
  }

  /**
   * Gives a curve fitter its function. The variables other than the abscissa are the coefficients,
   * in the model's order.
   *
   * @param abscissa the name of a variable or a parameter
   * @return the curve
   * @throws IllegalArgumentException if the model has several outputs or no such input
   */
  public ParametricUnivariateFunction curve(String abscissa) {
    return CurveFunction.of(new Curve(model, abscissa));
  }

  /**
   * Gives Newton's method, or any other univariate solver, its function. Derivatives past the
   * second go through {@link Model#derivative}.
   *
   * @return the function
   * @throws IllegalArgumentException unless the model has one output and one variable
   */
  public UnivariateDifferentiableFunction univariate() {
    return DifferentiableFunction.of(new Univariate(model));
  }

  /**
   * Gives an integrator equations that do not depend on time. Output i is the rate of variable i.
   *
   * @return the equations, with their Jacobians by the state and by each parameter
   * @throws IllegalArgumentException unless there is one output for each variable
   */
  public ODEJacobiansProvider ode() {
    return Equations.of(new Ode(model, null));
  }

  /**
   * Gives an integrator equations that depend on time. The other variables are the state, and
   * output i is the rate of state i.
   *
   * @param time the name of a variable or a parameter
   * @return the equations, with their Jacobians by the state and by each other parameter
   * @throws IllegalArgumentException unless the model has that input and one output for each state
   */
  public ODEJacobiansProvider ode(String time) {
    return Equations.of(new Ode(model, Objects.requireNonNull(time, "time is null")));
  }
}
