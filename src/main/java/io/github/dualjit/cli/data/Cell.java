package io.github.dualjit.cli.data;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number as a cell spells it.
 *
 * @param value what it is if {@code mark} is the decimal mark
 * @param mark the decimal mark that its spelling implies, or null for none
 * @param ambiguous whether the mark might group thousands instead, as in 1,234
 * @param grouped whether it has the other mark between thousands, as in 1,234.5
 */
record Cell(double value, @Nullable DecimalMark mark, boolean ambiguous, boolean grouped) {
  private static final int LONGEST_WITH_GROUPS = 60;
  private static final Pattern GROUPED =
      Pattern.compile("([-+]?[1-9][0-9]{0,2}([,. '])[0-9]{3}(?:\\2[0-9]{3})*)(([.,])[0-9]*)?");
  private static final Pattern NUMBER_LIKE =
      Pattern.compile("(?i)[-+−<>~≤≥$€£ ]{0,2}([.,]?[0-9]|∞|inf(inity)?$)");
  private static final Set<String> MISSING =
      Set.of(
          ("|-|--|–|—|.|?|na|n/a|n.a.|<na>|nan|-nan|null|none|missing|#n/a|#nv|#div/0!|#value!"
                  + "|#num!|#ref!|#name?|#null!")
              .split("\\|", -1));

  static boolean isMissing(String text) {
    return MISSING.contains(text.toLowerCase(Locale.ROOT));
  }

  /** Whether the text is a number, a date or a time. */
  static boolean isValue(String text) {
    return parse(text) != null || Stamp.parse(text) != null;
  }

  /** Whether the text is neither a value, nor a missing one, nor a mistyped one such as 4O. */
  static boolean isWord(String text) {
    return !isMissing(text) && !NUMBER_LIKE.matcher(text).lookingAt() && !isValue(text);
  }

  /** The number, or null if the text is not one. */
  static @Nullable Cell parse(String text) {
    Cell plain = parsePlain(text);
    if (plain != null || text.isEmpty() || text.length() > LONGEST_WITH_GROUPS) {
      return plain;
    }
    String ascii = toAscii(text);
    plain = parsePlain(ascii);
    return plain != null ? plain : parseGrouped(ascii);
  }

  private static @Nullable Cell parsePlain(String text) {
    int start = isSign(text, 0) ? 1 : 0;
    int wholeEnd = digitsEnd(text, start);
    char afterWhole = charAt(text, wholeEnd);
    DecimalMark mark = mark(afterWhole);
    int end = mark == null ? wholeEnd : digitsEnd(text, wholeEnd + 1);
    if (end - start == (mark == null ? 0 : 1)) {
      return null;
    }
    boolean ambiguous =
        end == text.length()
            && end - wholeEnd == 4
            && wholeEnd > start
            && wholeEnd - start <= 3
            && text.charAt(start) != '0';
    String java = mark == DecimalMark.COMMA ? text.replace(',', '.') : text;
    if (end < text.length()) {
      char letter = text.charAt(end);
      int digits = isSign(text, end + 1) ? end + 2 : end + 1;
      if ("eEdD".indexOf(letter) < 0
          || digits == text.length()
          || digitsEnd(text, digits) < text.length()) {
        return null;
      }
      java = java.replace(letter, 'e'); // Fortran writes D
    }
    return new Cell(Double.parseDouble(java), mark, ambiguous, false);
  }

  private static @Nullable Cell parseGrouped(String text) {
    Matcher parts = GROUPED.matcher(text);
    if (!parts.matches() || parts.group(2).equals(parts.group(4))) {
      return null;
    }
    String whole = parts.group(1).replace(parts.group(2), "");
    String fraction = parts.group(3) == null ? "" : parts.group(3).replace(',', '.');
    DecimalMark grouping = mark(parts.group(2).charAt(0));
    DecimalMark mark = grouping != null ? grouping.other() : mark(charAt(text, parts.end(1)));
    return new Cell(Double.parseDouble(whole + fraction), mark, false, grouping != null);
  }

  // Not Unicode's compatibility form, which would turn 10² into 102.
  private static String toAscii(String text) {
    char[] ascii = text.toCharArray();
    for (int i = 0; i < ascii.length; i++) {
      char c = ascii[i];
      if (c >= '！' && c <= '～') {
        ascii[i] = (char) (c - '！' + '!');
      } else if (Character.isSpaceChar(c)) {
        ascii[i] = ' ';
      } else {
        ascii[i] = c == '−' || c == '–' ? '-' : c == '’' ? '\'' : c;
      }
    }
    return new String(ascii);
  }

  private static @Nullable DecimalMark mark(char c) {
    return c == '.' ? DecimalMark.POINT : c == ',' ? DecimalMark.COMMA : null;
  }

  private static char charAt(String text, int at) {
    return at < text.length() ? text.charAt(at) : '\0';
  }

  private static boolean isSign(String text, int at) {
    return charAt(text, at) == '-' || charAt(text, at) == '+';
  }

  private static int digitsEnd(String text, int from) {
    int at = from;
    while (charAt(text, at) >= '0' && charAt(text, at) <= '9') {
      at++;
    }
    return at;
  }
}
