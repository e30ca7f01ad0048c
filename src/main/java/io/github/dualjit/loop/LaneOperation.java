package io.github.dualjit.loop;

import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;
import io.github.dualjit.routine.Command;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is done for every lane of a strip.
 *
 * @param value the node that it computes or loads, or none
 * @param operands the nodes that it reads, of those that differ between lanes
 * @param command the load, store or addition that it makes, if any
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record LaneOperation(Kind kind, int value, int[] operands, @Nullable Command command) {
  /** How an operation runs. */
  enum Kind {
    /** In one piece, before any loop that reads it: a copy or a whole-block function. */
    BLOCK,
    /** In a loop with a call, a branch or scattered entries. */
    SCALAR,
    /** In a loop that C2 can vectorize. */
    VECTOR,
    /** In one piece, after all loops: a copy or a sum. */
    CLOSING
  }

  static Kind kindOf(Op op) {
    if (op.blockOwner() != null) {
      return Kind.BLOCK;
    }
    Instruction instruction = op.instruction();
    if (instruction == Instruction.CALL) {
      boolean isIntrinsic =
          op.code().owner() == Math.class && (op.name().equals("max") || op.name().equals("min"));
      return isIntrinsic ? Kind.VECTOR : Kind.SCALAR;
    }
    return instruction.isCondition()
            || instruction == Instruction.SELECT
            || instruction == Instruction.TO_REAL
        ? Kind.SCALAR
        : Kind.VECTOR;
  }
}
