package io.github.dualjit.solver.shared;

import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A right-hand side: output i is the rate of state i. Jacobians are compiled on first need. */
public final class Ode {
  private final List<Variable> states;
  private final int inputCount;
  private final List<String> parameterNames;
  private final double[] parameterValues;
  private final ValueKernel rates;
  private final Lazy<JacobianKernel> byState;
  private final List<Lazy<JacobianKernel>> byParameter = new ArrayList<>();

  /** Time may be a variable or a parameter, or null if the rates do not depend on it. */
  public Ode(BoundModel model, @Nullable String time) {
    BoundModel arranged = time == null ? model : model.withLastVariable(time);
    inputCount = arranged.variableCount();
    states = arranged.model().variables().subList(0, time == null ? inputCount : inputCount - 1);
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
      byParameter.add(new Lazy<>(() -> compileColumn(arranged, parameter)));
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
    JacobianKernel kernel = byState.get();
    double[] entries = new double[n * inputCount];
    kernel.evaluate(point(t, y), new double[n], entries);
    for (int row = 0; row < n; row++) {
      System.arraycopy(entries, row * inputCount, result[row], 0, n);
    }
  }

  /** Writes the partial of each rate by the parameter of that index. */
  public void parameterJacobian(double t, double[] y, int parameter, double[] result) {
    double[] others = Arrays.copyOf(point(t, y), inputCount + parameterValues.length - 1);
    for (int i = 0, next = inputCount; i < parameterValues.length; i++) {
      if (i != parameter) {
        others[next++] = parameterValues[i];
      }
    }
    byParameter
        .get(parameter)
        .get()
        .withParameters(others)
        .evaluate(new double[] {parameterValues[parameter]}, new double[dimension()], result);
  }

  /** Solvers ask for one parameter at a time, so that one is the kernel's only variable. */
  private static JacobianKernel compileColumn(BoundModel model, int parameter) {
    List<Variable> others = new ArrayList<>(model.model().variables());
    others.addAll(model.model().parameters());
    Variable chosen = others.remove(model.variableCount() + parameter);
    return model
        .withInputs(List.of(chosen), others)
        .withParameters(new double[others.size()])
        .jacobian();
  }

  private double[] point(double t, double[] y) {
    BoundModel.requireLength("the state", y, states);
    double[] point = Arrays.copyOf(y, inputCount);
    if (inputCount > y.length) {
      point[y.length] = t;
    }
    return point;
  }
}
