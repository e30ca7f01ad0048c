package io.github.dualjit.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What a name is, how names are ordered, and how messages show them. */
public final class Names {
  private static final int LONGEST_SHOWN = 60;
  private static final int MOST_LISTED = 8;

  private Names() {}

  public static boolean canStart(int codePoint) {
    return codePoint == '_' || Character.isLetter(codePoint);
  }

  /** Combining marks count, because many scripts cannot spell a word without them. */
  public static boolean canContinue(int codePoint) {
    if (codePoint == '_' || Character.isLetterOrDigit(codePoint)) {
      return true;
    }
    int type = Character.getType(codePoint);
    return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
  }

  /** Whether the word is a number in formula text. */
  public static boolean isReserved(String word) {
    return word.equals("inf") || word.equals("Infinity") || word.equals("NaN");
  }

  /** Whether a variable may have this name, such as {@code x}, {@code x[3]} or {@code W[1, 2]}. */
  public static boolean isValid(String name) {
    int end = wordEnd(name);
    if (end == name.length()) {
      return end > 0 && !isReserved(name);
    }
    boolean mayBeReserved = end == 3 || end == 8;
    return end > 0
        && areSubscripts(name, end)
        && !(mayBeReserved && isReserved(name.substring(0, end)));
  }

  /** Whether this is a valid name without a subscript. */
  public static boolean isPlain(String name) {
    return isValid(name) && name.indexOf('[') < 0;
  }

  /** Returns the name, or throws an {@link IllegalArgumentException} if it is not valid. */
  public static String requireValid(String name) {
    if (!isValid(name)) {
      String spelling = respell(name);
      if (isValid(spelling)) {
        throw new IllegalArgumentException(
            quote(name) + " is not a name: an entry has one spelling, which is " + quote(spelling));
      }
      throw new IllegalArgumentException(
          quote(name)
              + (isReserved(name)
                  ? " is reserved for a number and cannot be a name"
                  : " is not a name: expected a letter or _, then letters, digits or _, and"
                      + " perhaps a subscript, as in x, rate_2, x[3] or W[1, 2]"));
    }
    return name;
  }

  /** With an entry's subscripts spaced as {@link #entry} does, and without leading zeros. */
  private static String respell(String name) {
    return name.indexOf('[') < 0
        ? name
        : name.replaceAll(" ?([\\[\\],]) *+(?:0+(?=[0-9]))?", "$1").replace(",", ", ");
  }

  private static int wordEnd(String text) {
    int at = 0;
    while (at < text.length()) {
      int codePoint = text.codePointAt(at);
      if (!(at == 0 ? canStart(codePoint) : canContinue(codePoint))) {
        break;
      }
      at += Character.charCount(codePoint);
    }
    return at;
  }

  // Only the spelling of entry(): no sign, no leading zero, and one space after a comma.
  private static boolean areSubscripts(String name, int open) {
    if (name.charAt(open) != '[') {
      return false;
    }
    int from = open + 1;
    while (true) {
      int to = digitsEnd(name, from);
      int digits = to - from;
      if (digits < 1
          || digits > 10
          || (digits > 1 && name.charAt(from) == '0')
          || (digits == 10 && Long.parseLong(name, from, to, 10) > Integer.MAX_VALUE)) {
        return false;
      }
      if (!name.startsWith(", ", to)) {
        return to == name.length() - 1 && name.charAt(to) == ']';
      }
      from = to + 2;
    }
  }

  /** The name of an entry, as in {@code W[1, 2]}, or the stem if there is no subscript. */
  public static String entry(String stem, int... subscripts) {
    if (subscripts.length == 0) {
      return stem;
    }
    StringBuilder name = new StringBuilder(stem).append('[').append(subscripts[0]);
    for (int i = 1; i < subscripts.length; i++) {
      name.append(", ").append(subscripts[i]);
    }
    return name.append(']').toString();
  }

  /** A valid name without its subscripts. */
  public static String stem(String name) {
    int open = name.indexOf('[');
    return open < 0 ? name : name.substring(0, open);
  }

  /** The subscripts of a valid name. */
  public static int[] subscripts(String name) {
    int[] subscripts = {};
    for (int from = name.indexOf('[') + 1; from > 0; from = name.indexOf(' ', from) + 1) {
      subscripts = Arrays.copyOf(subscripts, subscripts.length + 1);
      subscripts[subscripts.length - 1] = Integer.parseInt(name, from, digitsEnd(name, from), 10);
    }
    return subscripts;
  }

  /** As in " (did you mean 'x'?)", or nothing if no known name is near. */
  public static String suggestion(String given, Iterable<String> known) {
    String nearest = nearest(given, known);
    return nearest == null ? "" : " (did you mean " + quote(nearest) + "?)";
  }

  /** The natural order: runs of digits compare as numbers, and all else by character code. */
  public static int compare(String a, String b) {
    int i = 0;
    int j = 0;
    while (i < a.length() && j < b.length()) {
      if (isDigit(a.charAt(i)) && isDigit(b.charAt(j))) {
        i = zerosEnd(a, i);
        j = zerosEnd(b, j);
        int end = digitsEnd(a, i);
        int order = (end - i) - (digitsEnd(b, j) - j);
        while (order == 0 && i < end) {
          order = a.charAt(i++) - b.charAt(j++);
        }
        if (order != 0) {
          return order;
        }
      } else if (a.charAt(i++) != b.charAt(j++)) {
        return a.charAt(i - 1) - b.charAt(j - 1);
      }
    }
    int order = (a.length() - i) - (b.length() - j);
    return order != 0 ? order : a.compareTo(b);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static int zerosEnd(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) == '0') {
      at++;
    }
    return at;
  }

  private static int digitsEnd(String text, int from) {
    int at = from;
    while (at < text.length() && isDigit(text.charAt(at))) {
      at++;
    }
    return at;
  }

  /** The text in quotes, cut short if it is long. */
  public static String quote(String text) {
    return "'" + shorten(text) + "'";
  }

  public static String shorten(String text) {
    return text.length() <= LONGEST_SHOWN ? text : text.substring(0, LONGEST_SHOWN) + "...";
  }

  /** The first few items and the last, for a message. */
  public static String list(Collection<?> items) {
    // A list may make each of a billion names on demand, so only those shown are asked for.
    List<?> all = items instanceof List<?> list ? list : new ArrayList<>(items);
    StringJoiner text = new StringJoiner(", ").setEmptyValue("none");
    for (int i = 0; i < all.size(); i++) {
      if (i == MOST_LISTED - 1 && all.size() > MOST_LISTED) {
        text.add("...");
        i = all.size() - 1;
      }
      text.add(shorten(all.get(i).toString()));
    }
    return text.toString();
  }

  /** The known name that the given one is most likely a slip for, or null if none is near. */
  public static @Nullable String nearest(String given, Iterable<String> known) {
    if (given.length() > LONGEST_SHOWN) {
      return null;
    }
    String wanted = given.toLowerCase(Locale.ROOT);
    String best = null;
    int bestScore = Integer.MAX_VALUE;
    int allowed = Math.max(2, wanted.length() / 2);
    long step = 0;
    for (String candidate : known) {
      Interrupts.poll(step++);
      if (Math.abs(candidate.length() - given.length()) <= allowed) {
        String lower = candidate.toLowerCase(Locale.ROOT);
        int distance = distance(wanted, lower);
        int score = distance * 2 * LONGEST_SHOWN - commonPrefix(wanted, lower);
        if (distance <= allowed && score < bestScore) {
          best = candidate;
          bestScore = score;
        }
      }
    }
    return best;
  }

  private static int commonPrefix(String a, String b) {
    int length = 0;
    while (length < a.length() && length < b.length() && a.charAt(length) == b.charAt(length)) {
      length++;
    }
    return length;
  }

  // Edit distance, where swapping two neighbours is one edit.
  private static int distance(String a, String b) {
    int[][] rows = new int[3][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      int[] row = rows[i % 3];
      int[] above = rows[(i + 2) % 3];
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          row[j] = i + j;
          continue;
        }
        int change = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
        row[j] = Math.min(above[j - 1] + change, Math.min(above[j], row[j - 1]) + 1);
        if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2)) {
          int swap = a.charAt(i - 2) == b.charAt(j - 1) ? 1 : 2;
          row[j] = Math.min(row[j], rows[(i + 1) % 3][j - 2] + swap);
        }
      }
    }
    return rows[a.length() % 3][b.length()];
  }
}
