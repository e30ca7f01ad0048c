package io.github.dualjit.program;

import io.github.dualjit.op.Instruction;
import io.github.dualjit.op.Op;

/** Who turns an independent loop into vector instructions. No result depends on it. */
public enum Simd {
  /** C2, which takes only light loops without branches, that index every array alike. */
  AUTOMATIC,
  /** The back end itself, which takes any offsets, and comparisons and choices too. */
  EXPLICIT;

  /** Whether an operation on real numbers has a vector form. */
  public boolean vectorizes(Op op) {
    Instruction instruction = op.instruction();
    if (instruction == Instruction.CALL) {
      return op.code().owner() == Math.class
          && (op.name().equals("max") || op.name().equals("min"));
    }
    boolean branches = instruction.isCondition() || instruction == Instruction.SELECT;
    return !instruction.isWhole() && !instruction.takesWhole(0) && (this == EXPLICIT || !branches);
  }
}
