package io.github.dualjit.reader.classes;

/** Says that a class is not as the reader needs it. The reader adds where it was needed. */
public final class Unreadable extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Unreadable(String fault, String mend) {
    super(fault + "; " + mend, null, false, false);
  }
}
