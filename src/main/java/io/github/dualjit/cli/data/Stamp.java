package io.github.dualjit.cli.data;

import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date, a time or both, as a cell spells them.
 *
 * @param date null for a time alone
 * @param seconds since midnight
 * @param offset from UTC, or null if the cell gives none
 */
record Stamp(@Nullable DateText date, double seconds, @Nullable ZoneOffset offset) {
  private static final int FEWEST_DIGITS = 3; // as in 1:30
  private static final int LONGEST = 60;
  private static final Pattern TIME =
      Pattern.compile(
          "(?i)(\\d{1,4}):([0-5]\\d)(?::([0-5]\\d|60))?([.,]\\d+)? ?(?:([ap])\\.?m\\.?)?"
              + " ?(Z|UTC|GMT)?([-+]\\d\\d(?::?\\d\\d)?)?( \\d{4})?");
  private static final Pattern COMPACT = Pattern.compile("(\\d{8}T\\d\\d)(\\d\\d)(\\d\\d)(.*)");

  /** Null if the text is not spelled like one. */
  static @Nullable Stamp parse(String cell) {
    if (cell.length() > LONGEST || digitsIn(cell) < FEWEST_DIGITS) {
      return null;
    }
    String text = cell.replace('\u202F', ' ').replace('\u00A0', ' ');
    int colon = text.indexOf(':');
    if (colon < 0) {
      Matcher compact = COMPACT.matcher(text);
      if (compact.matches()) {
        return parse(compact.replaceFirst("$1:$2:$3$4"));
      }
      DateText date = DateText.parse(text);
      return date == null ? null : new Stamp(date, 0, null);
    }
    int start = colon;
    while (start > 0 && Character.isDigit(text.charAt(start - 1))) {
      start--;
    }
    Matcher time = TIME.matcher(text).region(start, text.length());
    return time.matches() ? withTime(text.substring(0, start), time) : null;
  }

  private static int digitsIn(String text) {
    int digits = 0;
    for (int i = 0; i < text.length(); i++) {
      digits += Character.isDigit(text.charAt(i)) ? 1 : 0;
    }
    return digits;
  }

  private static @Nullable Stamp withTime(String before, Matcher time) {
    int end = before.length();
    while (end > 0 && " ,Tt_".indexOf(before.charAt(end - 1)) >= 0) {
      end--;
    }
    String yearAfter = Objects.requireNonNullElse(time.group(8), ""); // as C's ctime has it
    DateText date = before.isEmpty() ? null : DateText.parse(before.substring(0, end) + yearAfter);
    double seconds = seconds(time);
    if (date == null ? !(before + yearAfter).isEmpty() : seconds > 86_401) {
      return null;
    }
    try {
      String zone = time.group(7) != null ? time.group(7) : time.group(6) != null ? "Z" : null;
      return new Stamp(date, seconds, zone == null ? null : ZoneOffset.of(zone));
    } catch (DateTimeException noSuchOffset) {
      return null;
    }
  }

  private static double seconds(Matcher time) {
    int first = Integer.parseInt(time.group(1));
    int second = Integer.parseInt(time.group(2));
    double fraction =
        time.group(4) == null ? 0 : Double.parseDouble(time.group(4).replace(',', '.'));
    if (time.group(3) == null && time.group(4) != null) { // a stopwatch's 01:30.5
      return 60 * first + second + fraction;
    }
    int hours =
        time.group(5) == null ? first : first % 12 + (time.group(5).equalsIgnoreCase("p") ? 12 : 0);
    int third = time.group(3) == null ? 0 : Integer.parseInt(time.group(3));
    return 3600 * hours + 60 * second + third + fraction;
  }
}
