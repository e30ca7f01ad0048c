package io.github.dualjit.syntax;

/**
 * Text that is refused. Its message is made on demand, since text with structure is first refused
 * as plain text.
 */
public final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient SourceText source;
  private final int offset;
  private final String detail;

  SyntaxError(SourceText source, int offset, String detail) {
    this.source = source;
    this.offset = offset;
    this.detail = detail;
  }

  public int line() {
    return source.line(offset);
  }

  public int column() {
    return source.column(offset);
  }

  /** The place and the cause, then the line with a caret under it. */
  @Override
  public String getMessage() {
    return "line " + line() + ", column " + column() + ": " + detail + source.excerpt(offset);
  }
}
