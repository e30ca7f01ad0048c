package io.github.dualjit.syntax;

import io.github.dualjit.op.Op;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Precedence;
import java.util.ArrayList;
import java.util.List;

/** The parser's stack of operands. It checks numbers against conditions, and builds the nodes. */
final class Operands {
  private final Scope scope;
  private final Tally tally;
  private final List<Operand> stack = new ArrayList<>();
  private boolean endsInLiteral;

  Operands(Scope scope, Tally tally) {
    this.scope = scope;
    this.tally = tally;
  }

  void literal(double value, int start, int end) {
    node(Node.constant(value), start, end);
    endsInLiteral = true;
  }

  void node(Node node, int start, int end) {
    push(new Operand(node, start, end));
  }

  void name(String name, int start, int end) {
    push(scope.name(name, start, end));
  }

  private void push(Operand operand) {
    tally.countNodes(1, operand.start());
    stack.add(operand);
    endsInLiteral = false;
  }

  /** Applies an operation to the last operands. Its text starts no later than {@code start}. */
  void call(Op op, int arity, int start, int end) {
    int first = stack.size() - arity;
    Node[] nodes = new Node[arity];
    boolean varies = scope.wholes > 0;
    long steps = 1;
    for (int i = 0; i < arity; i++) {
      Operand operand = stack.get(first + i);
      require(operand, Precedence.takesCondition(op, i));
      nodes[i] = operand.node();
      varies |= operand.steps() > 0;
      steps += operand.cost();
    }
    if (scope.wholes > 0 && op.key() != null) {
      throw scope.notWhole(start, "it cannot call " + Names.quote(op.name()));
    }
    int from = Math.min(start, stack.get(first).start());
    while (stack.size() > first) {
      pop();
    }
    tally.countNodes(1, start);
    Node node = Node.call(op, nodes);
    stack.add(new Operand(node, from, end, node.isCondition(), varies ? steps : 0));
  }

  /** Makes a minus sign part of the number after it, if that is a bare literal. */
  boolean negateLiteral(int start) {
    if (!endsInLiteral) {
      return false;
    }
    Operand literal = pop();
    stack.add(new Operand(Node.constant(-literal.node().value()), start, literal.end()));
    return true;
  }

  /** Extends the last operand over the brackets or the sign around it. */
  void widen(int start, int end) {
    Operand operand = pop();
    stack.add(new Operand(operand.node(), start, end, operand.isCondition(), operand.steps()));
  }

  /** Pushes the last operand, a number, a second time. */
  void duplicate() {
    Operand last = stack.get(stack.size() - 1);
    push(new Operand(last.node(), last.start(), last.end(), false, Math.min(1, last.steps())));
  }

  /** Ends what {@link Scope#beginWhole} started. */
  void endWhole() {
    requireNumber();
    scope.wholes--;
  }

  void entry(String stem, int subscripts, int start, int end) {
    push(scope.entry(stem, take(subscripts), start, end));
  }

  void invoke(String function, int arguments, int start, int end) {
    push(scope.invoke(function, take(arguments), start, end));
  }

  void endRange(Op op, String index, int count, int start, int end) {
    push(scope.endRange(op, index, take(count), start, end));
  }

  void requireNumber() {
    require(stack.get(stack.size() - 1), false);
  }

  private void require(Operand operand, boolean condition) {
    if (operand.isCondition() != condition) {
      throw condition
          ? Mends.numberAsCondition(scope.source, operand.start(), operand.end())
          : Mends.conditionAsNumber(scope.source, operand.start(), operand.end());
    }
  }

  Operand pop() {
    endsInLiteral = false;
    return stack.remove(stack.size() - 1);
  }

  /** Takes the last operands, which must be numbers. */
  private List<Operand> take(int count) {
    Operand[] taken = new Operand[count];
    for (int i = count - 1; i >= 0; i--) {
      requireNumber();
      taken[i] = pop();
    }
    return List.of(taken);
  }

  static Node[] nodes(List<Operand> operands) {
    Node[] nodes = new Node[operands.size()];
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = operands.get(i).node();
    }
    return nodes;
  }
}
