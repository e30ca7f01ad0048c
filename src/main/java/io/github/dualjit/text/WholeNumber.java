package io.github.dualjit.text;

import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.tree.Numbers;
import java.util.Arrays;
import java.util.List;

/**
 * A subscript or a range's bound: arithmetic on constants and indices. It is worked out in doubles,
 * which are exact for whole numbers below 2^53, and any step that reaches that size is refused.
 */
final class WholeNumber {
  private static final double EXACT_BELOW = 0x1p53;

  private final Source source;
  private final int offset;
  private final Step[] steps;
  private final double[] stack;

  /** The steps are constants, indices and calls. */
  WholeNumber(Source source, int offset, List<Step> steps) {
    this.source = source;
    this.offset = offset;
    this.steps = steps.toArray(new Step[0]);
    stack = new double[this.steps.length];
  }

  int size() {
    return steps.length;
  }

  /** The value before it is checked to be whole. */
  double unrounded() {
    int top = 0;
    for (Step step : steps) {
      double value;
      if (step instanceof Step.Index index) {
        value = (double) index.range().index;
      } else if (step instanceof Step.Call call) {
        top -= call.arity();
        value = apply(call.op(), top, call.arity());
      } else {
        value = step instanceof Step.Push push ? push.node().value() : stack[top - 1];
      }
      stack[top++] = requireExact(value);
    }
    return stack[0];
  }

  long evaluate() {
    double value = unrounded();
    if (value != Math.rint(value)) {
      throw source.error(
          offset,
          "expected a whole number, but this is "
              + Numbers.text(value)
              + "; to round down, write floor(...)");
    }
    return (long) value;
  }

  int evaluateSubscript() {
    long value = evaluate();
    if (value < 0 || value > Integer.MAX_VALUE) {
      throw source.error(
          offset, "expected a subscript from 0 to " + Integer.MAX_VALUE + ", but this is " + value);
    }
    return (int) value;
  }

  private double apply(Op op, int from, int arity) {
    if (op.arity() == Op.VARIADIC) {
      double total = stack[from];
      for (int i = 1; i < arity; i++) {
        double next = stack[from + i];
        total = requireExact(op.equals(Ops.SUM) ? total + next : total * next);
      }
      return total;
    }
    Instruction instruction = op.instruction();
    if (instruction == Instruction.CALL || instruction == Instruction.REWRITTEN) {
      return op.evaluate(Arrays.copyOfRange(stack, from, from + arity));
    }
    int last = from + arity - 1;
    return instruction.apply(stack[from], stack[Math.min(from + 1, last)], stack[last]);
  }

  private double requireExact(double value) {
    if (Math.abs(value) < EXACT_BELOW) {
      return value;
    }
    throw source.error(
        offset,
        "expected whole-number arithmetic below 2^53, but this reaches " + Numbers.text(value));
  }
}
