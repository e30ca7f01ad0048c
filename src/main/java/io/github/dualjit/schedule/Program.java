package io.github.dualjit.schedule;

import io.github.dualjit.graph.Port;
import java.util.List;

/**
 * What a back end runs. Arrays are numbered: first the ports, then those of the {@link Memory}.
 *
 * @param steps the steps that run once for each call
 * @param rowSteps the steps that then run for each block of a batch
 * @param rowOutputs the array in which each output of a batch is left
 * @param rowCheck the array that is not finite at each row needing the definition, or -1
 * @param columns the array in which each column of a batch is expected
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Program(
    List<Step> steps,
    List<Step> rowSteps,
    Memory memory,
    int[] columns,
    int[] rowOutputs,
    int rowCheck) {
  /** The array for numbers that pass between steps. */
  public static final int SCALARS = Port.ARGUMENTS;

  /** Left empty for the interpreter to fill. */
  public static final int REGISTERS = SCALARS + 1;

  /** Not an array of numbers but of arrays: scratch for whole-block functions. */
  public static final int BLOCK_WORK = REGISTERS + 1;

  /** Where in {@link #SCALARS} the returned value is left. */
  public static final int RESULT = 0;

  /** Where in {@link #SCALARS} a number is left that is not finite if the definition is needed. */
  public static final int CHECK = 1;

  /** Whether it is one straight step, which needs no scratch memory. */
  public boolean isDirect() {
    return steps.size() == 1 && steps.get(0) instanceof Step.Straight && rowSteps.isEmpty();
  }
}
