package io.github.dualjit.solver.shared;

import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.ProductKernel;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A right-hand side: output i is the rate of state i. Jacobians are compiled on first need. */
public final class Ode {
  /** The partials of the rates by one parameter. */
  private interface Column {
    void write(double[] point, double[] result);
  }

  private final List<Variable> states;
  private final Supplied time;
  private final List<String> parameterNames;
  private final double[] parameterValues;
  private final ValueKernel rates;
  private final Lazy<JacobianKernel> byState;
  private final List<Lazy<Column>> byParameter = new ArrayList<>();

  /** Time may be a variable or a parameter, or null if the rates do not depend on it. */
  public Ode(BoundModel model, @Nullable String time) {
    this.time = new Supplied(model, time);
    BoundModel arranged = this.time.model;
    states = this.time.others;
    if (states.size() != arranged.outputCount()) {
      throw new IllegalArgumentException(
          "an ODE needs one output for each state: expected "
              + states.size()
              + ", for "
              + Names.list(BoundModel.names(states))
              + ", but was given "
              + arranged.outputCount());
    }
    rates = arranged.value();
    byState = new Lazy<>(arranged::jacobian);
    parameterNames = BoundModel.names(arranged.model().parameters());
    parameterValues = arranged.parameterValues();
    for (int i = 0; i < parameterValues.length; i++) {
      int parameter = i;
      byParameter.add(
          new Lazy<>(
              () -> arranged.isStructured() ? byProduct(parameter) : bySoleVariable(parameter)));
    }
  }

  /** Counts the states. */
  public int dimension() {
    return states.size();
  }

  /** Names the parameters, time aside. */
  public List<String> parameterNames() {
    return parameterNames;
  }

  /** Writes the rate of each state. */
  public void rates(double t, double[] y, double[] result) {
    rates.evaluate(point(t, y), result);
  }

  /** Refuses a Jacobian by the states that the heap cannot hold. */
  public void requireRoomForJacobian() {
    DenseMatrices.requireRoom(
        "Jacobian", dimension(), dimension(), "use Jit.sparseJacobian or Jit.jacobianTimesVector");
  }

  /** Writes {@code [rate][state]}. */
  public void stateJacobian(double t, double[] y, double[][] result) {
    int n = dimension();
    if (result.length != n) {
      throw new IllegalArgumentException(
          "the Jacobian: expected " + n + " rows, but was given " + result.length);
    }
    for (double[] row : result) {
      BoundModel.requireLength("a row of the Jacobian", row, states);
    }
    requireRoomForJacobian();
    JacobianKernel kernel = byState.get();
    double[] entries = new double[n * kernel.variableCount()];
    kernel.evaluate(point(t, y), new double[n], entries);
    for (int row = 0; row < n; row++) {
      time.copyOthers(entries, row, result[row]);
    }
  }

  /** Writes the partial of each rate by the parameter of that index. */
  public void parameterJacobian(double t, double[] y, int parameter, double[] result) {
    byParameter.get(parameter).get().write(point(t, y), result);
  }

  /** Solvers ask for one parameter at a time, so that one is the kernel's only variable. */
  private Column bySoleVariable(int parameter) {
    List<Variable> inputs = time.model.model().variables();
    double[] others = valuesWithout(parameter);
    int count = others.length + inputs.size();
    JacobianKernel kernel =
        time.model
            .withVariable(parameterNames.get(parameter))
            .holding(inputs)
            .withParameters(new double[count])
            .jacobian();
    return (point, result) -> {
      double[] held = Arrays.copyOf(others, count);
      System.arraycopy(point, 0, held, others.length, point.length);
      kernel
          .withParameters(held)
          .evaluate(new double[] {parameterValues[parameter]}, new double[dimension()], result);
    };
  }

  /** An array of states cannot become parameters, so it stays among the variables, unseeded. */
  private Column byProduct(int parameter) {
    Supplied chosen =
        new Supplied(
            time.model.withParameters(valuesWithout(parameter)), parameterNames.get(parameter));
    ProductKernel kernel = chosen.model.jacobianTimesVector();
    double[] seed = chosen.point(1, new double[chosen.others.size()], "the seed");
    return (point, result) ->
        kernel.evaluate(
            chosen.point(parameterValues[parameter], point, "the state"),
            seed,
            new double[dimension()],
            result);
  }

  private double[] valuesWithout(int parameter) {
    return IntStream.range(0, parameterValues.length)
        .filter(i -> i != parameter)
        .mapToDouble(i -> parameterValues[i])
        .toArray();
  }

  private double[] point(double t, double[] y) {
    return time.point(t, y, "the state");
  }
}
