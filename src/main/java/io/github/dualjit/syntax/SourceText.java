package io.github.dualjit.syntax;

import io.github.dualjit.tree.Place;
import java.util.Arrays;

/** The text being read, and the messages that point into it. */
final class SourceText {
  private static final int SHOWN_EACH_SIDE = 60;

  final String text;
  private int[] lineStarts = new int[8];
  private int lines;

  SourceText(String text) {
    this.text = text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r' || c == '\u0085' || c == '\u2028' || c == '\u2029';
  }

  SyntaxError error(int offset, String cause) {
    return new SyntaxError(this, offset, cause);
  }

  Place place(int offset) {
    return new Place(offset, line(offset));
  }

  /** From 1. */
  int line(int offset) {
    if (lines == 0) {
      findLines();
    }
    int found = Arrays.binarySearch(lineStarts, 0, lines, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  private void findLines() {
    int count = 1;
    for (int at = 0; at < text.length(); at++) {
      if (isLineEnd(text.charAt(at)) && !text.startsWith("\r\n", at)) {
        if (count == lineStarts.length) {
          lineStarts = Arrays.copyOf(lineStarts, 2 * count);
        }
        lineStarts[count++] = at + 1;
      }
    }
    lines = count;
  }

  /** In code points, from 1. */
  int column(int offset) {
    return 1 + text.codePointCount(lineStart(offset), offset);
  }

  private int lineStart(int offset) {
    int line = line(offset);
    return lineStarts[line - 1];
  }

  /** Two more lines for a message: the text around the offset, and a caret under it. */
  String excerpt(int offset) {
    int lineStart = lineStart(offset);
    int from = Math.max(lineStart, offset - SHOWN_EACH_SIDE);
    int to = offset;
    while (to < text.length() && to - offset < SHOWN_EACH_SIDE && !isLineEnd(text.charAt(to))) {
      to++;
    }
    String before = (from > lineStart ? "..." : "") + printable(from, offset);
    boolean cut = to < text.length() && !isLineEnd(text.charAt(to));
    String excerpt = before + printable(offset, to) + (cut ? "..." : "");
    String caret = " ".repeat(before.codePointCount(0, before.length())) + "^";
    return "\n  " + excerpt + "\n  " + caret;
  }

  SyntaxError pastLimit(int offset, String what, String limit, int value) {
    return error(offset, what + ": the " + limit + " limit is " + value);
  }

  /** A piece of the text without what could steer a terminal or shift the caret. */
  String printable(int from, int to) {
    StringBuilder shown = new StringBuilder();
    String piece = text.substring(from, to);
    for (int at = 0; at < piece.length(); at = piece.offsetByCodePoints(at, 1)) {
      int codePoint = piece.codePointAt(at);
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
