package io.github.dualjit.cli;

import io.github.dualjit.cli.common.Digits;
import java.io.PrintWriter;

/** Keeps listings short, and says what they leave out. */
final class Excerpts {
  private static final int LONGEST_LINE = 1000;

  private Excerpts() {}

  static void printIndented(String text, int mostLines, PrintWriter out) {
    text.lines().limit(mostLines).forEach(line -> out.println("  " + cut(line)));
    printOmission(text.lines().count() - mostLines, "more line", out);
  }

  static void printOmission(long count, String noun, PrintWriter out) {
    if (count > 0) {
      out.println("... and " + Digits.count(count, noun));
    }
  }

  static String cut(String line) {
    int excess = line.codePointCount(0, line.length()) - LONGEST_LINE;
    return excess <= 0
        ? line
        : line.substring(0, line.offsetByCodePoints(0, LONGEST_LINE))
            + " ... and "
            + Digits.count(excess, "more character");
  }
}
