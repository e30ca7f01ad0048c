package io.github.dualjit.binding;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.WideForms;
import io.github.dualjit.routine.ListingReader;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Place;
import io.github.dualjit.tree.Precedence;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a method out as trees: for every point, or as the steps that it takes at one. */
final class CodeWriteOut extends DataWalker {
  /** A tree, with its value if there is a point. */
  private static final class Traced {
    final Node tree;
    final double value;

    Traced(Node tree, double value) {
      this.tree = tree;
      this.value = value;
    }
  }

  /** The source line of each tree that has one. */
  final IdentityHashMap<Node, String> lines = new IdentityHashMap<>();

  private final CodeForm form;
  private final ListingReader method;
  private final double @Nullable [] x;
  private final double[] parameters;
  private final int mostNodes;
  private Object failed = 0.0;
  private long nodes;

  CodeWriteOut(
      CodeForm form, ListingReader method, double @Nullable [] x, double[] parameters, Caps caps) {
    super(method.routine.graph(), form.arrays(), caps.steps());
    this.form = form;
    this.method = method;
    this.x = x;
    this.parameters = parameters;
    mostNodes = caps.nodes();
  }

  List<Node> outputs() {
    walk(method.routine.body());
    List<Node> outputs = new ArrayList<>();
    for (Object output : entriesOf(method.routine.outputs())) {
      Object checked = failed.equals(0.0) ? output : choose(failed, Double.NaN, output);
      outputs.add(tree(checked, false));
    }
    return outputs;
  }

  @Override
  protected Object argument(boolean isParameter, int position) {
    String name = (isParameter ? form.parameters : form.variables()).get(position);
    return new Traced(Node.input(name), x == null ? 0 : (isParameter ? parameters : x)[position]);
  }

  @Override
  protected Object decide(Object value) {
    return x != null && value instanceof Traced traced ? traced.value : value;
  }

  /** A diagnosis has to see where data left the range. */
  @Override
  protected boolean accepts(int node, Object[] operands, Object result) {
    if (x == null || !(result instanceof Double real) || !(operands[0] instanceof Double)) {
      return true;
    }
    double[] numbers = new double[operands.length];
    for (int k = 0; k < numbers.length; k++) {
      numbers[k] = ((Number) operands[k]).doubleValue();
    }
    return !WideForms.hasLeftRange(graph.op(node), numbers, real, false);
  }

  @Override
  protected void fail(Object condition, Place place) {
    if (!condition.equals(0.0)) {
      failed = failed.equals(0.0) ? condition : call(Ops.OR, failed, condition);
    }
  }

  @Override
  protected Object apply(int node, Object[] operands) {
    if (node != NONE && graph.isWhole(node)) {
      return unknown();
    }
    Traced result = call(node == NONE ? Ops.ADD : graph.op(node), operands);
    String line = node == NONE || x == null ? null : method.lines.text(method.lines.of(node));
    if (line != null) {
      lines.put(result.tree, graph.op(node).name() + " at " + line);
    }
    return result;
  }

  @Override
  protected Object choose(Object condition, Object then, Object otherwise) {
    return then instanceof Long ? unknown() : call(Ops.WHERE, condition, then, otherwise);
  }

  private Traced call(Op op, Object... operands) {
    if (++nodes > mostNodes) {
      throw new IllegalArgumentException(
          "written out, the method passes the limit of " + mostNodes + " nodes (Limits.withNodes)");
    }
    Node[] trees = new Node[operands.length];
    double[] values = new double[operands.length];
    for (int k = 0; k < trees.length; k++) {
      trees[k] = tree(operands[k], Precedence.takesCondition(op, k));
      values[k] = operands[k] instanceof Traced traced ? traced.value : (Double) operands[k];
    }
    return new Traced(Node.call(op, trees), x == null ? 0 : op.evaluate(values));
  }

  /** A routine takes conditions for numbers, and numbers for conditions, but a tree does not. */
  private static Node tree(Object value, boolean asCondition) {
    Node tree = value instanceof Traced traced ? traced.tree : Node.constant((Double) value);
    if (tree.isCondition() == asCondition) {
      return tree;
    }
    return asCondition
        ? Node.call(Ops.NOT_EQUAL, tree, Node.constant(0))
        : Node.call(Ops.WHERE, tree, Node.constant(1), Node.constant(0));
  }

  @Override
  protected Object join(Object first, Object second) {
    return unknown();
  }

  @Override
  protected Object unknown() {
    throw new IllegalArgumentException(
        "the method has a whole number or a loop that depends on x, so it cannot be written out as"
            + " a formula; compile a kernel of the model itself");
  }
}
