package io.github.dualjit.text;

/**
 * Formula text that is malformed, ambiguous or past a limit. The message gives the place, the cause
 * and the likely mend, then the line with a caret under it:
 *
 * <pre>
 * line 1, column 4: expected an operator before 'x'; to multiply, write 2*x
 *   1/2x
 *      ^
 * </pre>
 *
 * <p>Its position never changes, so any thread may read it.
 */
public final class FormulaException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** The line, from 1. */
  private final int line;

  /** The column, from 1. */
  private final int column;

  FormulaException(String message, int line, int column) {
    super(message);
    this.line = line;
    this.column = column;
  }

  /**
   * Locates the fault.
   *
   * @return its line, from 1
   */
  public int line() {
    return line;
  }

  /**
   * Locates the fault in its line.
   *
   * @return its column in Unicode code points, from 1; a byte-order mark is not counted
   */
  public int column() {
    return column;
  }
}
