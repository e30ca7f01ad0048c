package io.github.dualjit.interpreter;

import io.github.dualjit.op.Op;
import io.github.dualjit.program.Address;
import io.github.dualjit.program.Line;

/**
 * A whole program as register code. An instruction is four ints: what to do, a target and two
 * operands, which are registers unless it says otherwise. Addresses and lines in the tables name
 * registers too.
 *
 * @param ends by instruction, the place of the first from there on that is not a common one
 * @param constants the real constants of all steps
 * @param blocks the function of each of {@code lines} that is a Block
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Tape(
    int[] code,
    int[] ends,
    double[] constants,
    Op[] ops,
    Address[] addresses,
    Line[] lines,
    BlockCall[] blocks,
    StripLoop[] stripLoops,
    BulkLoop[] bulkLoops,
    Registers.Counts registers) {
  static final int WORDS = 4;

  static final int ADD = 0;
  static final int SUBTRACT = 1;
  static final int MULTIPLY = 2;
  static final int DIVIDE = 3;
  static final int NEGATE = 4;
  static final int PLUS_ZERO = 5;
  static final int MOVE = 6;

  // The operands are an array and an index. A store's target is its value.
  static final int LOAD_FIXED = 7;
  static final int STORE_FIXED = 8;

  // The operands are the first of some adjacent arguments and a place among the operations.
  static final int CALL = 9;
  static final int BUILT_IN = 10;
  static final int FUSED_FLOATS = 11;
  static final int WHOLE_CALL = 12;

  /** Unrolled code has few instructions with a greater code. */
  static final int LAST_COMMON = BUILT_IN;

  // The operands are an array and a place among the addresses.
  static final int LOAD = 13;
  static final int STORE = 14;
  static final int ADD_TO = 15;
  static final int LOAD_WHOLE = 16;
  static final int STORE_WHOLE = 17;

  /**
   * Fills registers from the target on. The operands are a place among the constants and a count.
   */
  static final int CONSTANTS = 18;

  static final int WHOLE_ADD = 19;
  static final int WHOLE_SUBTRACT = 20;
  static final int WHOLE_MULTIPLY = 21;
  static final int WHOLE_MOVE = 22;

  static final int WHOLE_LESS = 23;
  static final int WHOLE_EQUAL = 24;
  static final int TO_REAL = 25;

  /** Moves the second operand if the first, a condition, holds. */
  static final int WHOLE_MOVE_IF = 26;

  /** The operands are the high and the low half. */
  static final int WHOLE_CONSTANT = 27;

  /**
   * Runs the Clear, Block, Copy, Reduce or Dot whose place among the lines is the first operand.
   */
  static final int BULK = 28;

  /** The target is a place among the bulk loops, and the operands are its bounds. */
  static final int BULK_LOOP = 29;

  // The target of the rest is where to go on in the code.
  static final int JUMP = 30;
  static final int JUMP_UNLESS = 31;
  static final int JUMP_UNLESS_LESS = 32;

  /** Counts the first operand up, and jumps if it is still less than the second. */
  static final int NEXT = 33;

  /** Counts the first operand down, and jumps if it is then less than the second. */
  static final int PREVIOUS = 34;

  /**
   * Runs the loop whose place is the first operand and jumps, unless it is too short for strips.
   */
  static final int STRIPS = 35;

  static final int JUMP_IF = 36;

  /** It does not jump: its target is a register. */
  static final int FROM_REAL = 37;
}
