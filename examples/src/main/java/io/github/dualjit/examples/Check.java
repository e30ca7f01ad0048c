package io.github.dualjit.examples;

/** Prints a result, and ends the example with an exception if it is wrong. */
public final class Check {
  private Check() {}

  /** Requires a number to be within an absolute tolerance. NaN never is. */
  public static void near(String name, double actual, double expected, double tolerance) {
    System.out.println(name + " = " + actual);
    boolean isNear = Math.abs(actual - expected) <= tolerance;
    that(isNear, name + " should be within " + tolerance + " of " + expected);
  }

  /** Requires a condition. */
  public static void that(boolean condition, String failure) {
    if (!condition) {
      throw new IllegalStateException(failure);
    }
  }
}
