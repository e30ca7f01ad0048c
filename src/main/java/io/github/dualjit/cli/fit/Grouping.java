package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.data.LabelColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A parameter with a value for each group of rows, as in {@code top[site]}. A formula allows no
 * such subscript, so in its text the brackets become letters, which keeps every position in a
 * message.
 *
 * @param stem the parameter's name
 * @param columns the columns whose labels make the groups
 */
record Grouping(String stem, List<String> columns) {
  private static final String NAME = "[\\p{L}_][\\p{L}\\p{N}\\p{M}_]*+";
  private static final Pattern SUBSCRIPTED =
      Pattern.compile(
          "(?<![\\p{L}\\p{N}_])("
              + NAME
              + ")\\[\\h*+("
              + NAME
              + "(?:\\h*+,\\h*+"
              + NAME
              + "){0,7})\\h*+]");
  private static final char OPEN = '\u02BF';
  private static final char COMMA = '\u02CC';
  private static final char CLOSE = '\u02BE';

  /** Turns each into one name. A subscript that the text defines, such as an index, stays. */
  static String disguise(String text) {
    return SUBSCRIPTED
        .matcher(text)
        .replaceAll(
            found -> {
              List<String> columns = List.of(found.group(2).split("\\h*,\\h*"));
              String name =
                  found.group(1) + OPEN + String.join(String.valueOf(COMMA), columns) + CLOSE;
              return columns.stream().anyMatch(column -> defines(text, column))
                  ? found.group()
                  : name + " ".repeat(found.group().length() - name.length());
            });
  }

  private static boolean defines(String text, String name) {
    String word = "(?<![\\p{L}\\p{N}_])" + name + "(?![\\p{L}\\p{N}_])";
    return Pattern.compile(word + "(\\h*+|[^()\\[\\]=;\\v]*+\\)\\h*+)=(?!=)")
        .matcher(text.replaceAll("#\\V*", ""))
        .find();
  }

  /** Puts the brackets back. */
  static String reveal(String text) {
    return text.replace(OPEN, '[').replace(COMMA, ',').replace(CLOSE, ']');
  }

  /** The one that a name stands for, if any. */
  static Optional<Grouping> of(String name) {
    int open = name.indexOf(OPEN);
    return open < 0 || name.charAt(name.length() - 1) != CLOSE
        ? Optional.empty()
        : Optional.of(
            new Grouping(
                name.substring(0, open),
                List.of(name.substring(open + 1, name.length() - 1).split(String.valueOf(COMMA)))));
  }

  /** The pairs of labels that occur, as in "north, 2020". */
  static LabelColumn cross(LabelColumn first, LabelColumn second) {
    Map<Long, Integer> places = new HashMap<>();
    List<String> names = new ArrayList<>();
    int[] ofRow = new int[first.ofRow().length];
    for (int row = 0; row < ofRow.length; row++) {
      int a = first.ofRow()[row];
      int b = second.ofRow()[row];
      ofRow[row] =
          places.computeIfAbsent(
              (long) a << 32 | b,
              pair -> {
                names.add(first.names().get(a) + ", " + second.names().get(b));
                return names.size() - 1;
              });
    }
    return new LabelColumn(names, ofRow);
  }
}
