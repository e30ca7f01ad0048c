package io.github.dualjit.program;

import static io.github.dualjit.graph.Graph.NONE;

import org.jspecify.annotations.Nullable;

/**
 * An element's index: {@code offset + base + stride * index}, in {@code int} arithmetic.
 *
 * @param base a line with a whole number, or none for zero
 * @param index a line with a whole number, usually a loop, or none for zero
 * @param row how the Java array is found, unless its number says so. Only bytecode has these
 */
public record Address(int offset, int base, int stride, int index, @Nullable Row row) {
  /**
   * Chooses a Java array at run time.
   *
   * @param number a line with a whole number
   * @param isNested whether the array is one of arrays, among which that line chooses
   * @param spare the array that stands in where that line is negative, or none
   */
  public record Row(int number, boolean isNested, int spare) {}

  public Address(int offset, int base, int stride, int index) {
    this(offset, base, stride, index, null);
  }

  public static Address fixed(int offset) {
    return new Address(offset, NONE, 0, NONE);
  }

  /** Element i in step i of a loop, the only address that C2 vectorizes. */
  public static Address of(int index) {
    return new Address(0, NONE, 1, index);
  }

  /** Whether it names no line. */
  public boolean isFixed() {
    return base == NONE && index == NONE && row == null;
  }
}
