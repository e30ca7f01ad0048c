package io.github.dualjit.solver.descent;

/** Refuses a start. It has a class of its own so that a caller with many starts can go on. */
public final class NotFiniteException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  public NotFiniteException(String subject) {
    super(subject + " is not finite at the start; Jit.diagnose says where that begins");
  }
}
