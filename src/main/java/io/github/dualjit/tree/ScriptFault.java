package io.github.dualjit.tree;

/** Something wrong at one place of a script, by itself or with the data that was bound. */
public final class ScriptFault extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final int offset;
  private final String detail;

  public ScriptFault(Place place, String detail) {
    super("line " + place.line() + ": " + detail);
    offset = place.offset();
    this.detail = detail;
  }

  public int offset() {
    return offset;
  }

  /** The message without its line. */
  public String detail() {
    return detail;
  }
}
