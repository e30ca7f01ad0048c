package io.github.dualjit.program;

import io.github.dualjit.graph.Port;
import java.util.List;

/**
 * What a back end runs. Arrays are numbered: first the ports, then the four named here, and from
 * {@link #FIRST_FREE} the program's own.
 *
 * @param steps the steps that run in order, once for each call
 */
public record Program(List<Step> steps, ScratchLayout scratch) {
  /** The array for reals that pass between steps. */
  public static final int SCALARS = Port.ARGUMENTS;

  /** Left null for the interpreter to fill. */
  public static final int REGISTERS = SCALARS + 1;

  /** Not an array of numbers but of arrays: scratch for whole-block functions. */
  public static final int BLOCK_WORK = REGISTERS + 1;

  /** The {@code long[]} for whole numbers that pass between steps. */
  public static final int WHOLES = BLOCK_WORK + 1;

  public static final int FIRST_FREE = WHOLES + 1;

  /** Where in {@link #SCALARS} the returned value is left. */
  public static final int RESULT = 0;

  /** Where in {@link #SCALARS} a number is left that is not finite if the definition is needed. */
  public static final int CHECK = 1;

  /** Whether it is one straight step from inputs to outputs, which needs no scratch memory. */
  public boolean isDirect() {
    if (steps.size() != 1) {
      return false;
    }
    for (Line line : steps.get(0).lines()) {
      if (!isDirect(line)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isDirect(Line line) {
    if (line instanceof Line.Load load) {
      return load.element() == Element.REAL && load.array() < SCALARS && !isOutput(load.array());
    }
    if (line instanceof Line.Store store) {
      return isOutput(store.array()) || (store.array() == SCALARS && store.at().offset() <= CHECK);
    }
    return line instanceof Line.Compute
        || line instanceof Line.Constant
        || (line instanceof Line.Clear clear && isOutput(clear.array()));
  }

  private static boolean isOutput(int array) {
    return array == Port.FIRST_OUTPUT.number() || array == Port.SECOND_OUTPUT.number();
  }
}
