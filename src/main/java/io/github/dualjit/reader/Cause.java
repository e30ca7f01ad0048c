package io.github.dualjit.reader;

import io.github.dualjit.reader.classes.Callee;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why something cannot be read, and where.
 *
 * @param text the construct and the mend
 * @param loop the site of a loop that may be unrolled to get round it, or 0
 */
record Cause(String text, @Nullable Trace trace, long loop) {
  private static final int MOST_LINES = 40;

  /** A line of a method, with the calls that led there. */
  record Trace(Callee method, int line, @Nullable Trace caller) {}

  String message() {
    StringBuilder message = new StringBuilder(text);
    List<String> lines = new ArrayList<>();
    for (Trace each = trace; each != null; each = each.caller) {
      if (!StandIns.isStandIn(each.method.owner)) {
        lines.add(each.method.at(each.line));
      }
    }
    if (lines.size() > MOST_LINES) {
      lines.subList(MOST_LINES / 2, lines.size() - MOST_LINES / 2).clear();
      lines.add(MOST_LINES / 2, "...");
    }
    for (String line : lines) {
      message.append("\n\tat ").append(line);
    }
    return message.toString();
  }
}
