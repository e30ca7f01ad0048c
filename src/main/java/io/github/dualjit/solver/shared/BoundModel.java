package io.github.dualjit.solver.shared;

import io.github.dualjit.Jit;
import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.Models;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.HessianProductKernel;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.ProductKernel;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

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

  /** Keeps the first output, and every input. */
  public BoundModel firstOutput() {
    return variant(List.of("first output"), Variants::firstOutput);
  }

  /** Counts the outputs. */
  public int outputCount() {
    return model().outputCount();
  }

  /** Counts the variables. */
  public int variableCount() {
    return model().variableCount();
  }

  /** Copies a solver's starting point, refusing one that does not match the variables. */
  public double[] checkedStart(double[] start) {
    requireLength("start", start, model().variables());
    return start.clone();
  }

  /** Refuses one whose sizes or arrays are unbound, which an adapter cannot mend. */
  Model model() {
    Binding binding = Models.binding(kernels.model);
    if (!binding.hasArrays()) {
      List<String> missing = new ArrayList<>(binding.missing());
      missing.removeAll(binding.parameterNames());
      throw new IllegalStateException(
          "unbound data " + Names.list(missing) + ": adapt the model that Model.withData returns");
    }
    return kernels.model;
  }

  /** Whether the model has declarations, loops or functions, which writing it out would lose. */
  boolean isStructured() {
    return !Models.binding(kernels.model).isPlain();
  }

  double[] parameterValues() {
    return values.clone();
  }

  /** Keeps a range of the outputs, and every input. */
  BoundModel writtenOut(int from, int to) {
    return variant(List.of("outputs", from, to), model -> Variants.writtenOut(model, from, to));
  }

  /** The derivatives by the first variable. */
  BoundModel derivative() {
    return variant(List.of("derivative"), model -> model.derivative(model.variables().get(0)));
  }

  /** Makes an input a variable, if it is a parameter. Its value must not be among those given. */
  BoundModel withVariable(String name) {
    return model().parameters().containsAll(inputsNamed(List.of(name)))
        ? variant(List.of("variable", name), model -> Variants.withVariable(model, name))
        : this;
  }

  /** Makes these inputs parameters, after the others, if they are variables. */
  BoundModel holding(List<Variable> inputs) {
    List<String> names = names(without(inputs, model().parameters()));
    return names.isEmpty()
        ? this
        : variant(List.of("parameters", names), model -> Variants.withParameters(model, names));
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

  public ValueKernel value() {
    requireValuesFor(model().parameters());
    return kernels.value.get().withParameters(values);
  }

  public GradientKernel gradient() {
    requireValuesFor(model().parameters());
    return kernels.gradient.get().withParameters(values);
  }

  public JacobianKernel sparseJacobian() {
    requireValuesFor(model().parameters());
    return kernels.sparseJacobian.get().withParameters(values);
  }

  public HessianProductKernel hessianTimesVector() {
    requireValuesFor(model().parameters());
    return kernels.hessianTimesVector.get().withParameters(values);
  }

  public JacobianKernel jacobian() {
    requireValuesFor(model().parameters());
    return kernels.jacobian.get().withParameters(values);
  }

  HessianKernel hessian() {
    requireValuesFor(model().parameters());
    return kernels.hessian.get().withParameters(values);
  }

  ProductKernel jacobianTimesVector() {
    requireValuesFor(model().parameters());
    return kernels.jacobianTimesVector.get().withParameters(values);
  }

  BatchKernel batch(List<Variable> perRow) {
    requireValuesFor(without(model().parameters(), perRow));
    return kernels.batch(names(perRow)).withParameters(values);
  }

  public List<Variable> variables() {
    return model().variables();
  }

  public void requireOneOutput(String role) {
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

  private BoundModel variant(List<?> description, UnaryOperator<Model> change) {
    Model model = model();
    return new BoundModel(kernels.of(description, () -> change.apply(model)), values);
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
