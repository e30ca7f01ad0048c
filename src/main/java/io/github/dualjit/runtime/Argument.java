package io.github.dualjit.runtime;

import io.github.dualjit.math.Reals;
import org.jspecify.annotations.Nullable;

/**
 * What an array argument has to be.
 *
 * @param meaning what it has one entry for
 */
public record Argument(String name, int length, String meaning) {
  /** A port that a kernel does not use. */
  public static final Argument ABSENT = new Argument("unused", 0, "nothing");

  void check(@Nullable Object array) {
    checkLength(name, array, length, meaning);
  }

  static void checkLength(String name, @Nullable Object array, int length, String meaning) {
    if (array == null) {
      throw new NullPointerException(name + " is null");
    }
    if (Reals.length(array) != length) {
      throw wrongLength(name, length, meaning, Reals.length(array));
    }
  }

  static IllegalArgumentException wrongLength(String name, int length, String meaning, int given) {
    return new IllegalArgumentException(
        name + " must have length " + length + " (one for each " + meaning + "), but has " + given);
  }

  /** Refuses an output that is also another argument. Empty arrays cannot clash. */
  static void checkDistinct(String name, Object output, String otherName, Object other) {
    if (output == other && Reals.length(output) > 0) {
      throw new IllegalArgumentException(
          name + " and " + otherName + " must be different arrays, but are the same one");
    }
  }

  static void checkFloatsAllowed(boolean single) {
    if (!single) {
      throw new IllegalStateException(
          "the float[] methods need Precision.FLOAT32; this kernel takes double[]");
    }
  }
}
