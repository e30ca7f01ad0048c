package io.github.dualjit.graph;

import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Numbers the operations that one graph uses. */
final class OpNumbers {
  static final int CONSTANT = 0;
  static final int INPUT = 1;

  private final Map<Op, Integer> numbers = new HashMap<>();
  private Op[] ops = {Ops.CONSTANT, Ops.INPUT};
  private int count = ops.length;

  Op op(int number) {
    return ops[number];
  }

  int numberOf(Op op) {
    Integer number = numbers.get(op);
    if (number != null) {
      return number;
    }
    if (count == ops.length) {
      ops = Arrays.copyOf(ops, 4 * count);
    }
    ops[count] = op;
    numbers.put(op, count);
    return count++;
  }

  void useLoopForms(Arithmetic arithmetic) {
    for (int number = INPUT + 1; number < count; number++) {
      ops[number] = arithmetic.formOf(ops[number].inLoops());
      numbers.put(ops[number], number);
    }
  }
}
