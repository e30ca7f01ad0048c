package io.github.dualjit.routine;

import java.util.List;

/**
 * What a script is loaded for.
 *
 * @param outputArray the number of the array that its outputs are stored in
 * @param fixedSteps whether to forgo loops over terms whose bounds depend on the point
 * @param order the highest derivative that will be taken
 */
public record Loading(int outputArray, boolean fixedSteps, int order, Slopes slopes) {
  /** Differentiates a part of a routine, which a later package knows how to do. */
  public interface Slopes {
    /**
     * Adds a block's commands to a body, with their tangents.
     *
     * @param unknown a leaf that the block uses, and nothing defines
     * @return the derivative of the value by the unknown, where that is {@code at}
     */
    int of(Values values, List<Command> block, int unknown, int value, int at, List<Command> into);
  }
}
