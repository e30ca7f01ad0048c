package io.github.dualjit.graph;

import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import io.github.dualjit.op.WholeOps;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Numbers the operations that one graph uses. */
final class OpNumbers {
  static final int CONSTANT = 0;
  static final int WHOLE = 1;
  static final int INPUT = 2;

  /** Most graphs have so few operations that looking beats hashing. */
  private static final int SCANNED = 16;

  private final Map<Op, Integer> numbers = new HashMap<>();
  private Op[] ops = {Ops.CONSTANT, WholeOps.CONSTANT, Ops.INPUT};
  private Instruction[] instructions = {
    Instruction.CONSTANT, Instruction.WHOLE_CONSTANT, Instruction.INPUT
  };
  private int count = ops.length;

  Instruction instruction(int number) {
    return instructions[number];
  }

  Op op(int number) {
    return ops[number];
  }

  @SuppressWarnings("ReferenceEquality") // only a short cut
  int numberOf(Op op) {
    for (int known = Math.min(count, SCANNED) - 1; known > INPUT; known--) {
      if (ops[known] == op) {
        return known;
      }
    }
    Integer number = numbers.get(op);
    if (number != null) {
      return number;
    }
    if (count == ops.length) {
      ops = Arrays.copyOf(ops, 4 * count);
      instructions = Arrays.copyOf(instructions, ops.length);
    }
    ops[count] = op;
    instructions[count] = op.instruction();
    numbers.put(op, count);
    return count++;
  }

  Op[] all() {
    return Arrays.copyOf(ops, count);
  }

  void useLoopForms(Arithmetic arithmetic) {
    for (int number = INPUT + 1; number < count; number++) {
      ops[number] = arithmetic.formOf(ops[number].inLoops());
      numbers.put(ops[number], number);
    }
  }
}
