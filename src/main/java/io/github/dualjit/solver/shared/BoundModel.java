package io.github.dualjit.solver.shared;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** A model with its compiler and its parameters' values. Immutable. */
public final class BoundModel {
  private final Kernels kernels;
  private final double[] values;

  private BoundModel(Kernels kernels, double[] values) {
    this.kernels = kernels;
    this.values = values;
  }

  /** Starts with no values. */
  public static BoundModel of(Jit jit, Model model) {
    Objects.requireNonNull(jit, "jit is null");
    Objects.requireNonNull(model, "model is null");
    return new BoundModel(new Kernels(jit, model), new double[0]);
  }

  /** Their number is checked later, once it is known which parameters the solver supplies. */
  public BoundModel withParameters(double[] values) {
    return new BoundModel(kernels, Objects.requireNonNull(values, "values is null").clone());
  }

  /** Keeps a range of the outputs, and every input. */
  public BoundModel outputs(int from, int to) {
    return withOutputs(model().outputs().subList(from, to));
  }

  /** Counts the outputs. */
  public int outputCount() {
    return model().outputs().size();
  }

  /** Counts the variables. */
  public int variableCount() {
    return model().variables().size();
  }

  /** Copies a solver's starting point, refusing one that does not match the variables. */
  public double[] checkedStart(double[] start) {
    requireLength("start", start, model().variables());
    return start.clone();
  }

  Model model() {
    return kernels.model;
  }

  double[] parameterValues() {
    return values.clone();
  }

  BoundModel withOutputs(List<Expr> outputs) {
    return variant(Model.of(outputs, model().variables(), model().parameters()));
  }

  BoundModel withInputs(List<Variable> variables, List<Variable> parameters) {
    return variant(Model.of(model().outputs(), variables, parameters));
  }

  /** Makes an input the last variable: the solver supplies it, as it does time or an abscissa. */
  BoundModel withLastVariable(String name) {
    List<Variable> last = inputsNamed(List.of(Objects.requireNonNull(name, "the name is null")));
    List<Variable> variables = without(model().variables(), last);
    variables.addAll(last);
    return withInputs(variables, without(model().parameters(), last));
  }

  /** Finds variables or parameters, and lists them in the model's order. */
  List<Variable> inputsNamed(Collection<String> names) {
    List<Variable> inputs = new ArrayList<>(model().variables());
    inputs.addAll(model().parameters());
    Set<String> unknown = new TreeSet<>(names);
    List<Variable> found = new ArrayList<>();
    for (Variable input : inputs) {
      if (unknown.remove(input.name())) {
        found.add(input);
      }
    }
    if (!unknown.isEmpty()) {
      throw new IllegalArgumentException(
          "expected a name among the model's inputs "
              + Names.list(names(inputs))
              + ", but was given "
              + Names.list(List.copyOf(unknown)));
    }
    return found;
  }

  ValueKernel value() {
    requireValuesFor(model().parameters());
    return kernels.value.get().withParameters(values);
  }

  GradientKernel gradient() {
    requireValuesFor(model().parameters());
    return kernels.gradient.get().withParameters(values);
  }

  JacobianKernel jacobian() {
    requireValuesFor(model().parameters());
    return kernels.jacobian.get().withParameters(values);
  }

  HessianKernel hessian() {
    requireValuesFor(model().parameters());
    return kernels.hessian.get().withParameters(values);
  }

  BatchKernel batch(List<Variable> perRow) {
    requireValuesFor(without(model().parameters(), perRow));
    return kernels.batch(names(perRow)).withParameters(values);
  }

  void requireOneOutput(String role) {
    if (outputCount() != 1) {
      throw new IllegalArgumentException(
          role + " needs a model with 1 output, but was given one with " + outputCount());
    }
  }

  private void requireValuesFor(List<Variable> parameters) {
    if (values.length == 0 && !parameters.isEmpty()) {
      throw new IllegalStateException(
          "unbound parameters "
              + Names.list(names(parameters))
              + ": give their values to withParameters");
    }
    requireLength("withParameters", values, parameters);
  }

  private BoundModel variant(Model variant) {
    return new BoundModel(kernels.of(variant), values);
  }

  static void requireLength(String role, double[] array, List<Variable> inputs) {
    if (array == null) {
      throw new NullPointerException(role + " is null");
    }
    if (array.length != inputs.size()) {
      throw new IllegalArgumentException(
          role
              + ": expected "
              + inputs.size()
              + (inputs.size() == 1 ? " value" : " values")
              + (inputs.isEmpty() ? "" : ", for " + Names.list(names(inputs)))
              + ", but was given "
              + array.length);
    }
  }

  static List<Variable> without(List<Variable> inputs, List<Variable> removed) {
    List<Variable> rest = new ArrayList<>(inputs);
    rest.removeAll(Set.copyOf(removed));
    return rest;
  }

  static List<String> names(List<Variable> inputs) {
    return inputs.stream().map(Variable::name).toList();
  }
}
