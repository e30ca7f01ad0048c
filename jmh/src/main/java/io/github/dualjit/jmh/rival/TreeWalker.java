package io.github.dualjit.jmh.rival;

import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Term;
import io.github.dualjit.expr.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** The textbook interpreter: a tree of objects, each of which returns a new dual number. */
public final class TreeWalker {
  private interface Node {
    DualNumber evaluate(DualNumber[] inputs);
  }

  private final Map<Term, Node> nodes = new HashMap<>();
  private final Node[] outputs;
  private final DualNumber[] inputs;
  private final int variables;
  private final boolean secondOrder;

  public TreeWalker(Model model, boolean secondOrder) {
    this.secondOrder = secondOrder;
    variables = model.variables().size();
    List<Variable> names = new ArrayList<>(model.variables());
    names.addAll(model.parameters());
    inputs = new DualNumber[names.size()];
    for (int i = 0; i < inputs.length; i++) {
      int index = i;
      nodes.put(names.get(i), in -> in[index]);
    }
    outputs = model.outputs().stream().map(this::node).toArray(Node[]::new);
  }

  public void setVariables(double[] x) {
    for (int i = 0; i < variables; i++) {
      inputs[i] = DualNumber.variable(x[i], i, variables, secondOrder);
    }
  }

  public void setParameter(int index, double value) {
    inputs[variables + index] = DualNumber.constant(value, variables, secondOrder);
  }

  public DualNumber output(int index) {
    return outputs[index].evaluate(inputs);
  }

  private Node node(Term term) {
    Node node = nodes.get(term);
    if (node == null) {
      node = translate(term);
      nodes.put(term, node);
    }
    return node;
  }

  private Node translate(Term term) {
    if (term.constantValue().isPresent()) {
      DualNumber constant =
          DualNumber.constant(term.constantValue().getAsDouble(), variables, secondOrder);
      return in -> constant;
    }
    List<Term> operands = term.operands();
    Node[] all = new Node[operands.size()];
    for (int i = 0; i < all.length; i++) {
      all[i] = node(operands.get(i));
    }
    Node a = all[0];
    Node b = all[all.length - 1];
    return switch (term.operation()) {
      case "+" -> in -> a.evaluate(in).plus(b.evaluate(in));
      case "-" -> in -> a.evaluate(in).minus(b.evaluate(in));
      case "*" -> in -> a.evaluate(in).times(b.evaluate(in));
      case "/" -> in -> a.evaluate(in).div(b.evaluate(in));
      case "pow" ->
          operands.get(1).constantValue().equals(OptionalDouble.of(2))
              ? in -> a.evaluate(in).square()
              : in -> a.evaluate(in).pow(b.evaluate(in));
      case "negate" -> in -> a.evaluate(in).negate();
      case "square" -> in -> a.evaluate(in).square();
      case "sqrt" -> in -> a.evaluate(in).sqrt();
      case "exp" -> in -> a.evaluate(in).exp();
      case "sin" -> in -> a.evaluate(in).sin();
      case "cos" -> in -> a.evaluate(in).cos();
      case "softplus" -> in -> a.evaluate(in).softplus();
      case "sum" -> in -> sum(all, in);
      default -> throw new IllegalArgumentException("the tree walker lacks " + term.operation());
    };
  }

  private static DualNumber sum(Node[] terms, DualNumber[] inputs) {
    DualNumber sum = terms[0].evaluate(inputs);
    for (int i = 1; i < terms.length; i++) {
      sum = sum.plus(terms[i].evaluate(inputs));
    }
    return sum;
  }
}
