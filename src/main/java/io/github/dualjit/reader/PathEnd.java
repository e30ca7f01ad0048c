package io.github.dualjit.reader;

/** Ends a path that has thrown. Its failure has been written. */
final class PathEnd extends RuntimeException {
  @SuppressWarnings("StaticAssignmentOfThrowable") // It has no trace and no state.
  static final PathEnd INSTANCE = new PathEnd();

  private static final long serialVersionUID = 1;

  private PathEnd() {
    super(null, null, false, false);
  }
}
