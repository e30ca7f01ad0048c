package io.github.dualjit.program;

import io.github.dualjit.op.Instruction;

/**
 * How heavy a loop may be. C2 vectorizes only short loops without calls or branches. A loop that is
 * scalar anyway can be long, and take in as much arithmetic as its slow parts hide.
 */
public final class LoopWeights {
  /**
   * Beyond this weight C2 stops unrolling, and so stops vectorizing. An operation weighs one. Both
   * figures are fitted to a few hundred random loops on JDK 17.
   */
  public static final int HEAVIEST_VECTOR = 56;

  public static final int ACCESS_WEIGHT = 7;

  /** A scalar loop heavier than this runs out of registers. */
  public static final int HEAVIEST_SCALAR = 200;

  /** How much work is quicker done beside a scattered access than in another loop. */
  public static final int HIDDEN_BY_ACCESS = 6;

  /** The same for a call or a branch. */
  public static final int HIDDEN_BY_OPERATION = 3;

  /** The work of a division or a square root, where that of an addition is one. */
  public static final int DIVISION_WEIGHT = 40;

  private LoopWeights() {}

  /** Whether it waits for the processor's divider. */
  public static boolean divides(Instruction instruction) {
    return instruction == Instruction.DIVIDE || instruction == Instruction.SQRT;
  }

  public static int work(Instruction instruction) {
    return divides(instruction) ? DIVISION_WEIGHT : 1;
  }
}
