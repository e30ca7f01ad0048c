package io.github.dualjit.compile;

import io.github.dualjit.bytecode.Emission;

/**
 * Choices that change no result. Tests move them to reach, with small models, the paths of large
 * ones.
 *
 * @param methodBytes the most bytecode in a method
 * @param largestUnrolled the most operations that are compiled without looking for loops; 0 also
 *     has a routine's loops vectorized wherever they can be
 * @param fewestLanes the fewest like nodes that are worth a loop
 * @param mostColumns the most columns of a batch that gets code of its own
 * @param colours whether a routine's sparse matrix always takes a sweep for each colour
 * @param slowPath when the definition is used
 */
public record Tuning(
    int methodBytes,
    int largestUnrolled,
    int fewestLanes,
    int mostColumns,
    boolean colours,
    SlowPath slowPath) {
  /** When and how a masked kernel computes by the definition. */
  public enum SlowPath {
    /** Where the check fails. */
    WHEN_NEEDED,
    /** Where the check fails, and then by masked sweeps however small the model. */
    BY_DIRECTION,
    /** On every call. */
    ALWAYS,
    /** On every call, and by sweeps back wherever those can serve, however small the model. */
    BACKWARD;

    boolean isAlways() {
      return this == ALWAYS || this == BACKWARD;
    }
  }

  public static final Tuning STANDARD =
      new Tuning(Emission.LONGEST_METHOD, 750, 16, 256, false, SlowPath.WHEN_NEEDED);
}
