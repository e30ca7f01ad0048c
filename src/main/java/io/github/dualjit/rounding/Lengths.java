package io.github.dualjit.rounding;

/** The check that every array method of this package begins with. */
final class Lengths {
  private Lengths() {}

  static void check(String name, int length, int inputLength) {
    if (length != inputLength) {
      throw new IllegalArgumentException(
          "expected %s to have the input's length, %s, but got %s"
              .formatted(name, inputLength, length));
    }
  }
}
