package io.github.dualjit.program;

import static io.github.dualjit.graph.Graph.NONE;

/**
 * An element's index: {@code offset + base + stride * index}, in {@code int} arithmetic.
 *
 * @param base a line with a whole number, or none for zero
 * @param index a line with a whole number, usually a loop, or none for zero
 */
public record Address(int offset, int base, int stride, int index) {
  public static Address fixed(int offset) {
    return new Address(offset, NONE, 0, NONE);
  }

  /** Element i in step i of a loop, the only address that C2 vectorizes. */
  public static Address of(int index) {
    return new Address(0, NONE, 1, index);
  }

  /** Whether it names no line. */
  public boolean isFixed() {
    return base == NONE && index == NONE;
  }
}
