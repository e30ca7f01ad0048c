package io.github.dualjit.loop;

import io.github.dualjit.routine.Range;
import io.github.dualjit.routine.Wholes;

/**
 * How the steps of one strip lie in buffers.
 *
 * @param width the most steps, and the length of a buffer
 * @param base the node for the index whose step is at the start of a buffer. It is the first index,
 *     or a lower one with which more arrays are indexed like the buffers
 * @param runs the condition under which the strip can run, and its arrays need memory
 * @param isRepeated whether an enclosing loop of the model runs it again and again
 * @param isChecked whether derivatives that are not finite will be computed again
 */
public record Strip(int width, int base, int runs, boolean isRepeated, boolean isChecked) {
  /** A strip that is all of a loop. */
  public static Strip whole(Range range, int width, Wholes wholes) {
    return new Strip(width, range.from(), wholes.truth(true), false, false);
  }

  Strip from(int otherBase) {
    return new Strip(width, otherBase, runs, isRepeated, isChecked);
  }
}
