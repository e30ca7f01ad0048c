package io.github.dualjit.loop;

import io.github.dualjit.op.Op;
import io.github.dualjit.program.Simd;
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
  /**
   * How an operation runs. Additions that can meet at an entry are of the last two kinds, so that
   * their order is the same however the others are grouped.
   */
  enum Kind {
    /** In one piece, before any loop that reads it: a copy or a whole-block function. */
    BLOCK,
    /** In a loop with a call, a branch or scattered entries. */
    SCALAR,
    /** In a loop that becomes vector instructions. */
    VECTOR,
    /** In one scalar loop, after all others: an addition into scattered entries. */
    SCATTER,
    /** In one piece, after all loops: a copy, a sum or an addition. */
    CLOSING
  }

  static Kind kindOf(Op op, Simd simd) {
    if (op.blockOwner() != null) {
      return Kind.BLOCK;
    }
    return simd.vectorizes(op) ? Kind.VECTOR : Kind.SCALAR;
  }

  LaneOperation as(Kind other) {
    return new LaneOperation(other, value, operands, command);
  }
}
