package io.github.dualjit.solver.commonsmath;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.solver.shared.BoundModel;
import io.github.dualjit.solver.shared.Curve;
import io.github.dualjit.solver.shared.Ode;
import io.github.dualjit.solver.shared.Outputs;
import io.github.dualjit.solver.shared.Rows;
import io.github.dualjit.solver.shared.Scalar;
import io.github.dualjit.solver.shared.Univariate;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.math3.analysis.ParametricUnivariateFunction;
import org.apache.commons.math3.analysis.differentiation.UnivariateDifferentiableFunction;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunctionGradient;

/**
 * Presents a model through the interfaces of Commons Math's solvers.
 *
 * <pre>{@code
 * Model residual = Formula.parse("a*exp(-k*t) - y");
 * LeastSquaresProblem problem =
 *     CommonsMathAdapter.of(residual).leastSquares(Map.of("t", t, "y", y), 1, 0.1).build();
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
public final class CommonsMathAdapter {
  private final BoundModel model;

  private CommonsMathAdapter(BoundModel model) {
    this.model = model;
  }

  /**
   * Adapts a model with the standard compiler.
   *
   * @param model what the solver evaluates
   * @return the adapter
   */
  public static CommonsMathAdapter of(Model model) {
    return of(Jit.standard(), model);
  }

  /**
   * Adapts a model with a chosen compiler.
   *
   * @param jit compiles the kernels
   * @param model what the solver evaluates
   * @return the adapter
   */
  public static CommonsMathAdapter of(Jit jit, Model model) {
    return new CommonsMathAdapter(BoundModel.of(jit, model));
  }

  /**
   * Binds the parameters, without compiling again.
   *
   * @param values one for each parameter in the model's order, leaving out any that will be named
   *     as a column, the abscissa or time
   * @return an adapter with those values; this one is unchanged
   */
  public CommonsMathAdapter withParameters(double... values) {
    return new CommonsMathAdapter(model.withParameters(values));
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
   * <p>The steps, cost, RMS and covariances are the whole problem's, up to rounding. The residuals,
   * the Jacobian and the observation size are those of the rotated rows, though a checker sees
   * those of the data. The builder refuses a target or weights, which belong in the formula, with
   * an {@link UnsupportedOperationException}. Where a partial is not finite, neither is the cost.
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
    return new ObjectiveFunction(new Scalar(model, "an objective")::value);
  }

  /**
   * Gives an optimizer the gradient of the {@link #objective()}.
   *
   * @return the gradient
   * @throws IllegalArgumentException if the model has several outputs
   */
  public ObjectiveFunctionGradient gradient() {
    return new ObjectiveFunctionGradient(new Scalar(model, "a gradient")::gradient);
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
    return new CurveFunction(new Curve(model, abscissa));
  }

  /**
   * Gives Newton's method, or any other univariate solver, its function. Derivatives past the
   * second go through {@link Model#derivative}.
   *
   * @return the function
   * @throws IllegalArgumentException unless the model has one output and one variable
   */
  public UnivariateDifferentiableFunction univariate() {
    return new DifferentiableFunction(new Univariate(model));
  }

  /**
   * Gives an integrator equations that do not depend on time. Output i is the rate of variable i.
   *
   * @return the equations, with their Jacobians by the state and by each parameter
   * @throws IllegalArgumentException unless there is one output for each variable
   */
  public OdeJacobiansProvider ode() {
    return new Equations(new Ode(model, null));
  }

  /**
   * Gives an integrator equations that depend on time. The other variables are the state, and
   * output i is the rate of state i.
   *
   * @param time the name of a variable or a parameter
   * @return the equations, with their Jacobians by the state and by each other parameter
   * @throws IllegalArgumentException unless the model has that input and one output for each state
   */
  public OdeJacobiansProvider ode(String time) {
    return new Equations(new Ode(model, Objects.requireNonNull(time, "time is null")));
  }
}
