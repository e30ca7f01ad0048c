package io.github.dualjit.cli.data;

import java.time.Month;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Months by their names, in full or short, in western European languages. */
final class MonthNames {
  private static final Map<String, Integer> ENGLISH = namesIn("en");

  /** Loaded on demand, since it takes a tenth of a second. */
  private static final class Others {
    static final Map<String, Integer> NAMES = namesIn("de", "fr", "es", "it", "nl", "pt");
  }

  private MonthNames() {}

  /** From 1 to 12, or 0 for another word. */
  static int number(String name) {
    String key = key(name);
    Integer english = ENGLISH.get(key.equals("sept") ? "sep" : key);
    return english != null ? english : Others.NAMES.getOrDefault(key, 0);
  }

  private static Map<String, Integer> namesIn(String... languages) {
    Map<String, Integer> names = new HashMap<>();
    for (String language : languages) {
      for (Month month : Month.values()) {
        for (TextStyle style :
            List.of(TextStyle.FULL, TextStyle.SHORT, TextStyle.SHORT_STANDALONE)) {
          names.put(
              key(month.getDisplayName(style, Locale.forLanguageTag(language))), month.getValue());
        }
      }
    }
    return names;
  }

  private static String key(String name) {
    return name.replace(".", "").toLowerCase(Locale.ROOT);
  }
}
