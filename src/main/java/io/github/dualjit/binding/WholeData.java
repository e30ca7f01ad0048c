package io.github.dualjit.binding;

/** The whole numbers that decide a script's loops and subscripts. Its arrays are not copies. */
public interface WholeData {
  /** The value of a size or of an {@code index} that is one number. */
  int whole(String name);

  /** The entries of an {@code index} array, row-major. */
  int[] indices(String name);

  /** Whether it belongs to a Java method, whose routine checks its own subscripts. */
  default boolean isFromCode() {
    return false;
  }
}
