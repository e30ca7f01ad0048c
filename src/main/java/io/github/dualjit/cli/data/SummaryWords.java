package io.github.dualjit.cli.data;

import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The words with which people label a row of statistics. */
final class SummaryWords {
  /** Enough by themselves, at the end of a table. */
  private static final Set<String> PLAIN =
      Set.of(
          ("total totals grandtotal subtotal sum mean average avg median stdev stddev stdv std standarddeviation"
                  + " stderr standarderror variance slope intercept mittelwert summe gesamt moyenne somme promedio")
              .split(" "));

  private static final Set<String> POSSIBLE =
      Set.of("sd se sem cv rsd var min max minimum maximum range count n all overall".split(" "));
  private static final int LONGEST_LABEL = 40;

  private SummaryWords() {}

  static boolean isLabelled(Row row) {
    return row.cells().stream().anyMatch(cell -> statisticIn(cell) != null);
  }

  /** Whether the label leaves no doubt, as Mean does and SD does not. */
  static boolean isPlain(String cell) {
    return PLAIN.contains(letters(cell));
  }

  /** The statistic that a label is, or starts or ends with, as in "Std. dev." or "Group mean". */
  static @Nullable String statisticIn(String cell) {
    if (cell.length() > LONGEST_LABEL || cell.isEmpty()) {
      return null;
    }
    String whole = letters(cell);
    if (PLAIN.contains(whole) || POSSIBLE.contains(whole)) {
      return Character.isDigit(cell.charAt(cell.length() - 1)) ? null : whole; // Std1 is a standard
    }
    int space = cell.indexOf(' ');
    if (space < 0) {
      return null;
    }
    return Stream.of(cell.substring(0, space), cell.substring(cell.lastIndexOf(' ')))
        .map(SummaryWords::letters)
        .filter(word -> PLAIN.contains(word) || word.equals("sd"))
        .findFirst()
        .orElse(null);
  }

  private static String letters(String cell) {
    StringBuilder letters = new StringBuilder();
    for (int i = 0; i < cell.length(); i++) {
      if (Character.isLetter(cell.charAt(i))) {
        letters.append(Character.toLowerCase(cell.charAt(i)));
      }
    }
    return letters.toString();
  }
}
