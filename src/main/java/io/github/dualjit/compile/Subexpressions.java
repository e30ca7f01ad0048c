package io.github.dualjit.compile;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.Models;
import io.github.dualjit.binding.WrittenOut;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.Rule;
import io.github.dualjit.op.RuleCalculus;
import io.github.dualjit.tree.Node;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** The nodes under one output of a written-out model, with their numbers at a point. */
final class Subexpressions {
  private final WrittenOut model;
  private final double[] x;
  private final double[] parameters;
  private final IdentityHashMap<Node, Integer> numbers = new IdentityHashMap<>();
  private final List<Node> nodes = new ArrayList<>();
  private final Compiler compiler;
  private final double[] values;

  Subexpressions(Compiler compiler, WrittenOut model, int output, double[] x, double[] parameters) {
    this.compiler = compiler;
    this.model = model;
    this.x = x;
    this.parameters = parameters;
    nodes.add(model.outputs().get(output));
    numbers.put(root(), 0);
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      for (int k = 0; k < arity(node); k++) {
        if (numbers.putIfAbsent(node.operand(k), nodes.size()) == null) {
          nodes.add(node.operand(k));
        }
      }
    }
    values = evaluate(compiler);
  }

  /** The operands that have one value at the point. */
  static int arity(Node node) {
    return node.isRoot() ? node.arity() - 1 : node.arity();
  }

  private static Model model(List<Node> outputs, List<String> variables, List<String> parameters) {
    return (Model) Models.model(Binding.of(outputs, variables, parameters));
  }

  Node root() {
    return nodes.get(0);
  }

  int numberOf(Node node) {
    return Objects.requireNonNull(numbers.get(node));
  }

  /** A condition as 1 or 0. */
  static Node asNumber(Node node) {
    return node.isCondition()
        ? Node.call(Ops.WHERE, node, Node.constant(1), Node.constant(0))
        : node;
  }

  double[] values() {
    return values;
  }

  double valueOf(Node node) {
    return values[numberOf(node)];
  }

  double[] argumentsOf(Node node) {
    double[] arguments = new double[arity(node)];
    for (int k = 0; k < arguments.length; k++) {
      arguments[k] = valueOf(node.operand(k));
    }
    return arguments;
  }

  /** Each node's value under another compiler, after these functions in turn. */
  double[] evaluate(Compiler other, String... functions) {
    List<Node> outputs = new ArrayList<>(nodes.size());
    for (Node node : nodes) {
      Node output = asNumber(node);
      for (String function : functions) {
        output = Node.call(Ops.named(function), output);
      }
      outputs.add(output);
    }
    double[] result = new double[nodes.size()];
    other
        .value(model(outputs, model.variables(), model.parameters()))
        .withParameters(parameters)
        .evaluate(x, result);
    return result;
  }

  double[] partialsBy(int variable) {
    List<String> fixed = new ArrayList<>(model.variables());
    String free = fixed.remove(variable);
    fixed.addAll(model.parameters());
    double[] bound = new double[fixed.size()];
    System.arraycopy(x, 0, bound, 0, variable);
    System.arraycopy(x, variable + 1, bound, variable, x.length - variable - 1);
    System.arraycopy(parameters, 0, bound, x.length - 1, parameters.length);
    // Only what the output's own derivative reads may be differentiated: a user's function
    // inside a condition need not have partials.
    List<Node> differentiated = new ArrayList<>(nodes.size());
    boolean[] flowing = flowing();
    for (int i = 0; i < flowing.length; i++) {
      differentiated.add(flowing[i] ? asNumber(nodes.get(i)) : Node.constant(0));
    }
    double[] partials = new double[values.length];
    ((JacobianKernel) compiler.kernel(model(differentiated, List.of(free), fixed), Goal.JACOBIAN))
        .withParameters(bound)
        .evaluate(new double[] {x[variable]}, new double[values.length], partials);
    return partials;
  }

  private boolean[] flowing() {
    boolean[] flowing = new boolean[values.length];
    List<Node> found = new ArrayList<>(List.of(root()));
    flowing[0] = true;
    for (int i = 0; i < found.size(); i++) {
      Node node = found.get(i);
      for (int k = 0; k < arity(node); k++) {
        if (hasSlope(node.op(), k) && !flowing[numberOf(node.operand(k))]) {
          flowing[numberOf(node.operand(k))] = true;
          found.add(node.operand(k));
        }
      }
    }
    return flowing;
  }

  static boolean hasSlope(Op op, int operand) {
    return op.isMacro() || (op.hasSlopes() && op.slope(operand) != null);
  }

  /** Whether a choice takes this operand. */
  boolean isChosen(Node node, int operand) {
    double[] arguments = argumentsOf(node);
    double result = valueOf(node);
    if (node.op().isMacro()) {
      return arguments[operand] == result || Double.isNaN(arguments[operand]);
    }
    Rule taken = node.isRoot() ? null : node.op().taken(operand);
    return taken == null || RuleCalculus.evaluate(taken, arguments, result) != 0;
  }
}
