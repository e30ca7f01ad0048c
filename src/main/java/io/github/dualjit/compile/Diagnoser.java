package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.Models;
import io.github.dualjit.binding.WrittenOut;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Diagnosis;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.ProductKernel;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Rule;
import io.github.dualjit.op.RuleCalculus;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Traces a NaN or an infinity back to its origin. It interprets a model whose outputs are all the
 * subexpressions, so it sees the very numbers that a kernel does.
 */
public final class Diagnoser {
  private final Compiler compiler;
  private final Binding source;
  private final Model model;
  private final double[] x;
  private final double[] parameters;
  private final IdentityHashMap<Node, Integer> numbers = new IdentityHashMap<>();
  private final List<Expr> subexpressions = new ArrayList<>();
  private double[] values = {};

  private Diagnoser(Compiler compiler, Binding source, Binding trees, double[] x) {
    this.compiler = compiler;
    this.source = source;
    this.x = x;
    parameters = trees.parameterValues();
    WrittenOut inputs = trees.writeOut(trees.caps());
    model =
        (Model) Models.model(Binding.of(inputs.outputs(), inputs.variables(), inputs.parameters()));
  }

  public static Optional<Diagnosis> diagnose(
      Settings settings, Model model, double[] x, double[] parameters) {
    Compiler compiler = new Compiler(settings.interpreting(), Tuning.STANDARD, null);
    ValueKernel values = compiler.value(model).withParameters(parameters);
    double[] outputs = new double[values.outputCount()];
    values.evaluate(x, outputs);
    Binding binding = ((KernelBase) values).binding();
    if (!binding.isPlain()
        && firstNotFinite(outputs) < 0
        && hasFinitePartials(compiler, binding, x)) {
      return Optional.empty();
    }
    Binding steps = binding.at(x);
    return new Diagnoser(compiler, steps, steps.writtenOut(settings.caps()), x).find();
  }

  /** Spares a sound model its writing out: a partial that is not finite spoils its column's sum. */
  private static boolean hasFinitePartials(Compiler compiler, Binding binding, double[] x) {
    double[] ones = new double[binding.outputCount()];
    double[] sums = new double[x.length];
    Arrays.fill(ones, 1);
    ((ProductKernel) compiler.kernel((Model) Models.model(binding), Goal.VECTOR_TIMES_JACOBIAN))
        .evaluate(x, ones, new double[ones.length], sums);
    return firstNotFinite(sums) < 0;
  }

  private Optional<Diagnosis> find() {
    double[] outputs = valuesOf(model);
    int output = firstNotFinite(outputs);
    if (output >= 0) {
      evaluateSubexpressions(output);
      return Optional.of(describe(descend(rootOf(output), values, false), Optional.empty()));
    }
    JacobianKernel jacobian = (JacobianKernel) compiler.kernel(model, Goal.SPARSE_JACOBIAN);
    double[] entries = new double[jacobian.layout().size()];
    jacobian.withParameters(parameters).evaluate(x, outputs, entries);
    int entry = firstNotFinite(entries);
    if (entry < 0) {
      return Optional.empty();
    }
    int variable = jacobian.layout().column(entry);
    evaluateSubexpressions(jacobian.layout().row(entry));
    Node origin = descend(rootOf(jacobian.layout().row(entry)), partialsBy(variable), true);
    // An infinite value can leave the outputs finite, and still spoil a partial.
    return Optional.of(
        Double.isFinite(values[numberOf(origin)])
            ? describe(origin, Optional.of(model.variables().get(variable)))
            : describe(descend(origin, values, false), Optional.empty()));
  }

  private static int firstNotFinite(double[] numbers) {
    for (int i = 0; i < numbers.length; i++) {
      if (!Double.isFinite(numbers[i])) {
        return i;
      }
    }
    return -1;
  }

  private Node rootOf(int output) {
    return Trees.node(model.outputs().get(output));
  }

  private double[] valuesOf(Model some) {
    double[] result = new double[some.outputs().size()];
    ((ValueKernel) compiler.kernel(some, Goal.values(result.length)))
        .withParameters(parameters)
        .evaluate(x, result);
    return result;
  }

  private void evaluateSubexpressions(int output) {
    List<Node> found = new ArrayList<>(List.of(rootOf(output)));
    numbers.put(found.get(0), 0);
    for (int i = 0; i < found.size(); i++) {
      Node node = found.get(i);
      Node number =
          node.isCondition()
              ? Node.call(Ops.WHERE, node, Node.constant(1), Node.constant(0))
              : node;
      subexpressions.add(Trees.wrap(number, Expr.class));
      for (int k = 0; k < node.arity(); k++) {
        if (numbers.putIfAbsent(node.operand(k), found.size()) == null) {
          found.add(node.operand(k));
        }
      }
    }
    values = valuesOf(Model.of(subexpressions, model.variables(), model.parameters()));
  }

  private double[] partialsBy(int variable) {
    List<Variable> fixed = new ArrayList<>(model.variables());
    Variable free = fixed.remove(variable);
    fixed.addAll(model.parameters());
    double[] bound = new double[fixed.size()];
    System.arraycopy(x, 0, bound, 0, variable);
    System.arraycopy(x, variable + 1, bound, variable, x.length - variable - 1);
    System.arraycopy(parameters, 0, bound, x.length - 1, parameters.length);
    // Only what the output's own derivative reads may be differentiated: a user's function
    // inside a condition need not have partials.
    List<Expr> differentiated = new ArrayList<>(subexpressions.size());
    boolean[] flowing = flowing();
    for (int i = 0; i < flowing.length; i++) {
      differentiated.add(
          flowing[i] ? subexpressions.get(i) : Trees.wrap(Node.constant(0), Expr.class));
    }
    double[] partials = new double[values.length];
    ((JacobianKernel)
            compiler.kernel(Model.of(differentiated, List.of(free), fixed), Goal.JACOBIAN))
        .withParameters(bound)
        .evaluate(new double[] {x[variable]}, new double[values.length], partials);
    return partials;
  }

  private boolean[] flowing() {
    boolean[] flowing = new boolean[values.length];
    List<Node> found = new ArrayList<>(List.of(Trees.node(subexpressions.get(0))));
    flowing[0] = true;
    for (int i = 0; i < found.size(); i++) {
      Node node = found.get(i);
      for (int k = 0; k < node.arity(); k++) {
        if (hasSlope(node.op(), k) && !flowing[numberOf(node.operand(k))]) {
          flowing[numberOf(node.operand(k))] = true;
          found.add(node.operand(k));
        }
      }
    }
    return flowing;
  }

  private static boolean hasSlope(Op op, int operand) {
    return op.isMacro() || (op.hasSlopes() && op.slope(operand) != null);
  }

  /** Follows operands whose number is not finite and reaches the node, as far as they go. */
  private Node descend(Node from, double[] followed, boolean arePartials) {
    Node node = from;
    for (int k = 0; k < node.arity(); k++) {
      if (!Double.isFinite(followed[numberOf(node.operand(k))])
          && (!arePartials || hasSlope(node.op(), k))
          && isChosen(node, k)) {
        node = node.operand(k);
        k = -1;
      }
    }
    return node;
  }

  private boolean isChosen(Node node, int operand) {
    double[] arguments = argumentsOf(node);
    double result = values[numberOf(node)];
    if (node.op().isMacro()) {
      return arguments[operand] == result || Double.isNaN(arguments[operand]);
    }
    Rule taken = node.op().taken(operand);
    return taken == null || RuleCalculus.evaluate(taken, arguments, result) != 0;
  }

  private double[] argumentsOf(Node node) {
    double[] arguments = new double[node.arity()];
    for (int k = 0; k < arguments.length; k++) {
      arguments[k] = values[numberOf(node.operand(k))];
    }
    return arguments;
  }

  private int numberOf(Node node) {
    return Objects.requireNonNull(numbers.get(node));
  }

  private Diagnosis describe(Node node, Optional<Variable> variable) {
    return new Origin(
        subexpressions.get(numberOf(node)),
        argumentsOf(node),
        values[numberOf(node)],
        variable,
        source.locate(node));
  }
}
