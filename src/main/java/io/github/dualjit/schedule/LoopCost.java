package io.github.dualjit.schedule;

import io.github.dualjit.op.Instruction;

/**
 * Weighs the two ways to run a loop, in rough cycles for each lane: vectorized, with its scattered
 * operands and results copied, or as scalar code that reaches them where they are.
 */
final class LoopCost {
  /** From this many lanes, a loop's arrays have left the nearest caches and copying costs more. */
  private static final int LONG_LOOP = 8192;

  private final double pass;
  private final int count;
  private double copying;
  private double vector;
  private double scalar;
  private double divider;

  LoopCost(int count) {
    this.count = count;
    pass = count < LONG_LOOP ? 0.16 : 0.4;
  }

  void addOperations(Family family) {
    Instruction instruction = family.op.instruction();
    divider += instruction == Instruction.DIVIDE || instruction == Instruction.SQRT ? 5 : 0;
    vector += 0.08 * family.operations();
    scalar += 0.28 * family.operations();
  }

  /** An array that is read or written lane for lane. */
  void addPlainAccess() {
    vector += pass;
    scalar += 0.3;
  }

  /** An array that is read or written at these indices. */
  void addAccess(int[] indices) {
    int runs = 1;
    for (int i = 1; i < indices.length; i++) {
      runs += indices[i] == indices[i - 1] + 1 ? 0 : 1;
    }
    addPlainAccess();
    copying += Math.min(1.4, 20.0 * runs / count) + 2 * pass;
    scalar += Address.areEvenlySpaced(indices) ? 0 : 0.7;
  }

  /** A running total, whose additions wait for each other unless other work comes between. */
  void addRunningTotal() {
    copying += 3;
  }

  boolean favoursScalar() {
    return Math.max(scalar, divider) < copying + Math.max(vector, divider / 4);
  }
}
