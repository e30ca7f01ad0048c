package io.github.dualjit.bytecode;

/** A step came to more bytecode than was estimated, so the program needs smaller steps. */
public final class MethodTooLong extends RuntimeException {
  private static final long serialVersionUID = 1;

  MethodTooLong() {
    super("a step does not fit in a method", null, false, false);
  }
}
