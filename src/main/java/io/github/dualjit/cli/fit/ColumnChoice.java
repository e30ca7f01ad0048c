package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.data.ColumnMatcher;
import io.github.dualjit.cli.data.DataFile;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Decides which names of an equation are columns of a file. */
final class ColumnChoice {
  private final DataFile file;
  private final Equation equation;
  private final Map<String, Integer> aliases;
  private final Terminal terminal;
  private final ColumnMatcher matcher;
  private final Map<String, Integer> columns = new HashMap<>();

  ColumnChoice(DataFile file, Equation equation, Map<String, Integer> aliases, Terminal terminal) {
    this.file = file;
    this.equation = equation;
    this.aliases = aliases;
    this.terminal = terminal;
    matcher = new ColumnMatcher(file, equation.wantedHeadings(), aliases.values(), terminal::tell);
  }

  /**
   * The columns of those of the names that have one.
   *
   * @param mustBeColumns whether none of them may be fitted, so that a heading in another letter
   *     case is surely meant
   */
  Map<String, Integer> of(List<String> names, boolean mustBeColumns) {
    names.forEach(name -> take(name, mustBeColumns));
    if (!mustBeColumns) {
      for (List<String> side : equation.namesOfSides()) {
        if (Collections.disjoint(side, columns.keySet())) {
          takeInAnyCase(side.stream().filter(names::contains).toList());
        }
      }
      names.stream().filter(name -> !columns.containsKey(name)).forEach(this::warnOfNamesake);
    }
    Map<String, Integer> chosen = new LinkedHashMap<>();
    names.stream()
        .filter(columns::containsKey)
        .forEach(name -> chosen.put(name, columns.get(name)));
    return chosen;
  }

  private boolean take(String name, boolean inAnyCase) {
    if (!columns.containsKey(name)) {
      Integer alias = aliases.get(name);
      OptionalInt found =
          alias != null
              ? OptionalInt.of(alias)
              : inAnyCase ? matcher.match(name) : matcher.matchInSameCase(name);
      found.ifPresent(column -> columns.put(name, column));
    }
    return columns.containsKey(name);
  }

  private void takeInAnyCase(List<String> names) {
    List<String> taken = new ArrayList<>();
    for (String name : names) {
      if (take(name, true)) {
        taken.add(name);
      }
    }
    // By custom, a letter from the alphabet's first half is as likely to be a parameter.
    if (taken.size() > 1 && taken.stream().anyMatch(name -> name.matches("[a-nA-N]"))) {
      throw new IllegalArgumentException(
          (Names.list(taken)
                  + " all match a column only in another letter case, so it is unclear which")
              + " are data; list the parameters in --start, or spell the columns as their headings do");
    }
  }

  private void warnOfNamesake(String name) {
    file.resembling(name).stream()
        .filter(column -> !columns.containsValue(column) && !aliases.containsValue(column))
        .forEach(
            column ->
                terminal.warn(
                    ("fitting "
                            + Names.quote(name)
                            + " as a parameter; if it means "
                            + file.describe(column))
                        + (", add --column " + name + "=" + (column + 1))));
  }
}
