package io.github.dualjit.text;

import io.github.dualjit.expr.Limits;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.text.Step.Range;
import io.github.dualjit.tree.Interrupts;
import io.github.dualjit.tree.Node;
import java.util.ArrayDeque;
import java.util.Arrays;

/** Turns ranges into trees, and keeps a text's count of terms and nodes within the limits. */
final class Expander {
  private final Source source;
  private final Scope scope;
  private final Limits limits;
  private long terms;
  private long nodes;
  private Node[] stack = new Node[16];
  private int top;

  Expander(Source source, Scope scope, Limits limits) {
    this.source = source;
    this.scope = scope;
    this.limits = limits;
  }

  static Node empty(Op op) {
    return Node.constant(op.equals(Ops.SUM) ? 0 : 1);
  }

  void countNodes(long count, int offset) {
    nodes += count;
    if (nodes > limits.nodes()) {
      throw source.pastLimit(offset, "the formula has too many nodes", "nodes", limits.nodes());
    }
  }

  Node expand(Range outermost) {
    measure(outermost);
    ArrayDeque<Range> running = new ArrayDeque<>();
    enter(outermost, running);
    for (long count = 0; !running.isEmpty(); count++) {
      Interrupts.poll(count);
      Range range = running.getFirst();
      if (range.position < range.body.length) {
        run(range.body[range.position++], running);
      } else if (range.index < range.last) {
        range.index++;
        range.position = 0;
      } else {
        call(running.pop().op, (int) (range.last - range.first + 1));
      }
    }
    return stack[--top];
  }

  /** Counts the whole expansion first, so that too large a one is refused without any memory. */
  private void measure(Range outermost) {
    ArrayDeque<Range> running = new ArrayDeque<>();
    count(outermost, running);
    for (long count = 0; !running.isEmpty(); count++) {
      Interrupts.poll(count);
      Range range = running.getFirst();
      if (range.position < range.inner.size()) {
        count(range.inner.get(range.position++), running);
      } else if (range.index < range.last) {
        range.index++;
        range.position = 0;
      } else {
        running.pop();
      }
    }
  }

  private void count(Range range, ArrayDeque<Range> running) {
    long length = range.restart();
    terms += length;
    if (terms > limits.rangeTerms()) {
      throw source.pastLimit(
          range.offset,
          "the ranges expand to " + terms + " terms or more",
          "rangeTerms",
          limits.rangeTerms());
    }
    countNodes(length * range.stepsPerTerm, range.offset);
    if (length > 0 && !range.inner.isEmpty()) {
      running.push(range);
    }
  }

  private void enter(Range range, ArrayDeque<Range> running) {
    if (range.restart() == 0) {
      push(empty(range.op));
    } else {
      running.push(range);
    }
  }

  private void run(Step step, ArrayDeque<Range> running) {
    if (step instanceof Step.Call call) {
      call(call.op(), call.arity());
    } else if (step instanceof Step.Push shared) {
      push(shared.node());
    } else if (step instanceof Step.Subscript name) {
      push(scope.resolve(name.family(), name.subscript().evaluateSubscript(), name.offset()));
    } else if (step instanceof Step.Index index) {
      push(Node.constant((double) index.range().index));
    } else if (step instanceof Step.Again) {
      push(stack[top - 1]);
    } else {
      enter((Range) step, running);
    }
  }

  private void call(Op op, int arity) {
    top -= arity;
    push(
        arity == 2
            ? Node.call(op, stack[top], stack[top + 1])
            : Node.call(op, Arrays.copyOfRange(stack, top, top + arity)));
  }

  private void push(Node node) {
    if (top == stack.length) {
      stack = Arrays.copyOf(stack, top + top / 2);
    }
    stack[top++] = node;
  }
}
