package io.github.dualjit.text;

import io.github.dualjit.expr.Limits;
import io.github.dualjit.op.Op;
import io.github.dualjit.text.Step.Range;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Precedence;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The parser's stack of operands. It checks numbers against conditions, and builds each node at
 * once unless it depends on a range's index: that is kept as steps until the outermost range ends.
 */
final class Builder {
  /** An operand, whose steps start at {@code firstStep} and whose text is {@code start..end}. */
  private record Operand(int firstStep, int start, int end, boolean condition, boolean literal) {}

  private final Source source;
  private final Scope scope;
  private final Expander expander;
  private final Constants constants;
  private final List<Step> steps = new ArrayList<>();
  private final List<Operand> operands = new ArrayList<>();
  private final Map<String, Range> indices = new HashMap<>();
  private final ArrayDeque<Optional<Range>> shadowed = new ArrayDeque<>();
  private boolean wholeNumber;

  Builder(Source source, Scope scope, Limits limits) {
    this.source = source;
    this.scope = scope;
    expander = new Expander(source, scope, limits);
    constants = new Constants(source);
  }

  void literal(double value, int start, int end) {
    push(new Step.Push(Node.constant(value)), start, end, false, true);
  }

  void node(Node node, int start, int end) {
    push(new Step.Push(node), start, end, node.isCondition(), false);
  }

  void name(String name, int start, int end) {
    Range range = indices.get(name);
    if (range != null) {
      push(new Step.Index(range), start, end, false, false);
      return;
    }
    Node node = scope.resolve(name, start);
    Node value = wholeNumber ? constants.valueOf(node, start) : node;
    if (value == null) {
      throw notWhole(start, Names.quote(name) + " is neither; define it first, as in n = 10");
    }
    push(new Step.Push(value), start, end, node.isCondition(), false);
  }

  private void push(Step step, int start, int end, boolean condition, boolean literal) {
    expander.countNodes(1, start);
    operands.add(new Operand(steps.size(), start, end, condition, literal));
    steps.add(step);
  }

  /** Applies an operation to the last operands. Its text starts no later than {@code start}. */
  void call(Op op, int arity, int start, int end) {
    List<Operand> given = operands.subList(operands.size() - arity, operands.size());
    for (int i = 0; i < arity; i++) {
      require(given.get(i), Precedence.takesCondition(op, i));
    }
    if (wholeNumber && op.key() != null) {
      throw notWhole(start, "it cannot call " + Names.quote(op.name()));
    }
    Operand first = given.get(0);
    expander.countNodes(1, start);
    Node[] built = builtOperands(first.firstStep, arity);
    if (built == null) {
      steps.add(new Step.Call(op, arity));
    } else {
      steps.subList(first.firstStep, steps.size()).clear();
      steps.add(new Step.Push(Node.call(op, built)));
    }
    given.clear();
    boolean condition = op.instruction().isCondition();
    operands.add(new Operand(first.firstStep, Math.min(start, first.start), end, condition, false));
  }

  private Node @Nullable [] builtOperands(int firstStep, int arity) {
    if (wholeNumber || steps.size() - firstStep != arity) {
      return null;
    }
    Node[] built = new Node[arity];
    for (int i = 0; i < arity; i++) {
      if (!(steps.get(firstStep + i) instanceof Step.Push push)) {
        return null;
      }
      built[i] = push.node();
    }
    return built;
  }

  /** Makes a minus sign part of the number after it, if that is a bare literal. */
  boolean negateLiteral(int start) {
    Operand operand = last();
    if (!operand.literal) {
      return false;
    }
    Node literal = ((Step.Push) steps.get(operand.firstStep)).node();
    steps.set(operand.firstStep, new Step.Push(Node.constant(-literal.value())));
    widen(start, operand.end);
    return true;
  }

  /** Extends the last operand over the brackets or the sign around it. */
  void widen(int start, int end) {
    Operand operand = operands.remove(operands.size() - 1);
    operands.add(new Operand(operand.firstStep, start, end, operand.condition, false));
  }

  /** Pushes the last operand a second time. */
  void duplicate() {
    Operand operand = last();
    if (steps.size() - operand.firstStep == 1
        && steps.get(operand.firstStep) instanceof Step.Push) {
      push(steps.get(operand.firstStep), operand.start, operand.end, operand.condition, false);
    } else {
      push(new Step.Again(), operand.start, operand.end, operand.condition, false);
    }
  }

  /** Starts a subscript or a bound. */
  void beginWholeNumber(int offset) {
    if (wholeNumber) {
      throw notWhole(offset, "it cannot hold another subscript or range");
    }
    wholeNumber = true;
  }

  WholeNumber endWholeNumber() {
    requireNumber();
    wholeNumber = false;
    int start = last().start;
    return new WholeNumber(source, start, pop());
  }

  void subscript(String stem, int start, int end) {
    WholeNumber subscript = endWholeNumber();
    Scope.Family family = scope.family(stem);
    if (shadowed.isEmpty()) {
      node(scope.resolve(family, subscript.evaluateSubscript(), start), start, end);
    } else {
      push(new Step.Subscript(family, subscript, start), start, end, false, false);
    }
  }

  void beginRange(Range range) {
    shadowed.push(Optional.ofNullable(indices.put(range.indexName, range)));
  }

  void endRange(String indexName, int end) {
    requireNumber();
    Range range = Objects.requireNonNull(indices.remove(indexName));
    Optional<Range> outer = shadowed.pop();
    if (outer.isPresent()) {
      indices.put(indexName, outer.get());
    }
    range.setBody(pop());
    Step step = shadowed.isEmpty() ? new Step.Push(expander.expand(range)) : range;
    push(step, range.offset, end, false, false);
  }

  void requireNumber() {
    require(last(), false);
  }

  private void require(Operand operand, boolean condition) {
    if (operand.condition != condition) {
      throw condition
          ? Mends.numberAsCondition(source, operand.start, operand.end)
          : Mends.conditionAsNumber(source, operand.start, operand.end);
    }
  }

  /** Takes the tree of a complete expression. */
  Node finish() {
    return ((Step.Push) pop().get(0)).node();
  }

  private Operand last() {
    return operands.get(operands.size() - 1);
  }

  private List<Step> pop() {
    List<Step> own = steps.subList(operands.remove(operands.size() - 1).firstStep, steps.size());
    List<Step> copy = new ArrayList<>(own);
    own.clear();
    return copy;
  }

  private FormulaException notWhole(int offset, String detail) {
    return source.error(
        offset, "a subscript or a bound is arithmetic on constants and indices: " + detail);
  }
}
