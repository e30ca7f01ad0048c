package io.github.dualjit.text;

/** The text being read, and the messages that point into it. */
final class Source {
  private static final int SHOWN_EACH_SIDE = 60;

  final String text;

  Source(String text) {
    this.text = text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r' || c == '\u0085' || c == '\u2028' || c == '\u2029';
  }

  FormulaException error(int offset, String cause) {
    int lineStart = offset;
    while (lineStart > 0 && !isLineEnd(text.charAt(lineStart - 1))) {
      lineStart--;
    }
    int line = 1 + lineEnds(0, offset);
    int column = 1 + text.codePointCount(lineStart, offset);
    int from = Math.max(lineStart, offset - SHOWN_EACH_SIDE);
    int to = offset;
    while (to < text.length() && to - offset < SHOWN_EACH_SIDE && !isLineEnd(text.charAt(to))) {
      to++;
    }
    String before = (from > lineStart ? "..." : "") + printable(from, offset);
    boolean cut = to < text.length() && !isLineEnd(text.charAt(to));
    String excerpt = before + printable(offset, to) + (cut ? "..." : "");
    String caret = " ".repeat(before.codePointCount(0, before.length())) + "^";
    return new FormulaException(
        "line " + line + ", column " + column + ": " + cause + "\n  " + excerpt + "\n  " + caret,
        line,
        column);
  }

  FormulaException pastLimit(int offset, String what, String limit, int value) {
    return error(offset, what + ": the " + limit + " limit is " + value);
  }

  /** How many lines end between two offsets. */
  int lineEnds(int from, int to) {
    int count = 0;
    for (int at = from; at < to; at++) {
      if (isLineEnd(text.charAt(at)) && !text.startsWith("\r\n", at)) {
        count++;
      }
    }
    return count;
  }

  /** A piece of the text without what could steer a terminal or shift the caret. */
  String printable(int from, int to) {
    StringBuilder shown = new StringBuilder();
    for (int codePoint : text.substring(from, to).codePoints().toArray()) {
      shown.appendCodePoint(isInvisible(codePoint) ? ' ' : codePoint);
    }
    return shown.toString();
  }

  static boolean isInvisible(int codePoint) {
    int type = Character.getType(codePoint);
    return type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.SURROGATE
        || Character.isSpaceChar(codePoint);
  }
}
