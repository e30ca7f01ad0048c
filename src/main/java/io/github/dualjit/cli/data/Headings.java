package io.github.dualjit.cli.data;

import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the text of a heading says about its column. */
final class Headings {
  private static final Pattern SPACES = Pattern.compile("[\\p{Z}\\p{Cc}]+");
  private static final Pattern UNIT_START = Pattern.compile("(\\(|\\[(?![0-9]+])| /)");
  private static final Pattern JOINED_UNIT = Pattern.compile("(.+?)(/|, ?| in |[_ :])(.+)");
  private static final String ONE_UNIT =
      "(?:[fpnuµμmcdhkMG]?(?:s|m|g|A|K|V|W|J|N|C|F|H|S|T|L|l|M|Hz|Pa|eV|mol|bar|rad|Ω|[Oo]hms?|Ah|Wh|B)"
          + "|%|#|1|Å|[°º][CF]?|(?i:h|d|sec|secs|seconds?|mins?|minutes?|hrs?|hours?|days?|years?|yr"
          + "|deg ?[CF]?|degrees?|volts?|amps?|counts?|cps|rpm|pp[mb]|dBm?|psi|atm|torr|mmHg|in|ft|lbs?"
          + "|a\\.?u\\.?|arb\\.?(?: units?)?))(?:\\^?-?[1-4]|⁻?[¹²³])?";
  private static final Pattern UNIT =
      Pattern.compile("\\(.*\\)|\\[.*]|" + ONE_UNIT + "(?:[/*·. ]" + ONE_UNIT + "){0,4}");
  private static final Pattern REMARKS =
      Pattern.compile(
          "(?iu)(note|notiz|comment|remark|remarque|bemerkung|kommentar|anmerkung|nota|annotation|description|memo)(s|e|en)?");
  private static final Pattern COUNTER =
      Pattern.compile(
          "(?i)[#ikn]|t|no\\.?|nr\\.?|id|idx|index|row|time|step|frame|sample|point|cycle|trial|run|day|epoch|iter(ation)?|channel");
  private static final Pattern NAMES =
      Pattern.compile("(?i)id|name|label|sample|date|when|time|timestamp|datetime");
  private static final Pattern CLOCK =
      Pattern.compile("(?i)t|.*(time|zeit|hour|heure|hora|clock).*");

  private Headings() {}

  /** One spelling for text that looks the same. */
  static String normalize(String heading) {
    return SPACES
        .matcher(Normalizer.normalize(heading, Normalizer.Form.NFC))
        .replaceAll(" ")
        .trim();
  }

  /** "t" for "t (s)", "t [s]" and "t / s". */
  static String withoutUnit(String heading) {
    return UNIT_START.split(heading, 2)[0].trim();
  }

  /**
   * As {@link #withoutUnit}, and "time" for "time/s", "time, s" and "time_s" too. A single letter
   * needs more proof, since m/z and k_m are names in their own right.
   */
  static String quantity(String heading) {
    String bare = withoutUnit(heading);
    Matcher parts = JOINED_UNIT.matcher(bare);
    if (!parts.matches()) {
      return bare;
    }
    int slash = bare.indexOf('/');
    String name = parts.group(1);
    boolean isSubscript = name.length() == 1 && parts.group(2).equals("_");
    if (!isSubscript && isUnit(parts.group(3)) && !parts.group(3).equals("1")) {
      return name;
    }
    return slash > 1 ? bare.substring(0, slash) : bare;
  }

  static boolean isUnit(String text) {
    return UNIT.matcher(text).matches();
  }

  static boolean isForRemarks(String heading) {
    return REMARKS.matcher(heading).matches();
  }

  /** Whether 0, 1, 2 and so on are what to expect below it. */
  static boolean isForACount(String heading) {
    return COUNTER.matcher(quantity(heading)).matches();
  }

  /** Whether text or dates that tell the rows apart are what to expect below it. */
  static boolean isForNames(String heading) {
    return NAMES.matcher(heading).matches();
  }

  static boolean isForATime(String heading) {
    return CLOCK.matcher(heading).matches();
  }
}
