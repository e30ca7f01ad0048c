package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Assignments;
import io.github.dualjit.cli.common.Digits;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.data.ColumnMatcher;
import io.github.dualjit.cli.data.DataFile;
import io.github.dualjit.cli.data.DataTable;
import io.github.dualjit.tree.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Decides which names of an equation are columns and which are fitted, and reads the columns. */
final class Binder {
  private final DataSource source;
  private final Assignments start;
  private final Terminal terminal;
  private final DataFile file;
  private final Equation equation;
  private final ColumnMatcher matcher;
  private final Map<String, Integer> aliases = new HashMap<>();
  private final Map<String, Integer> columns = new LinkedHashMap<>();

  Binder(Equation parsed, DataSource source, Assignments start, Terminal terminal) {
    this.source = source;
    this.start = start;
    this.terminal = terminal;
    List<String> unknown = new ArrayList<>(parsed.names());
    unknown.removeAll(start.names());
    file = source.open(unknown, terminal);
    source.aliases().forEach((name, column) -> aliases.put(name, file.require("--column", column)));
    List<String> known = new ArrayList<>(parsed.names());
    file.headings().stream().filter(this::isFreeHeading).forEach(known::add);
    equation = parsed.knowing(known.stream().distinct().toList());
    matcher = new ColumnMatcher(file, equation.names(), aliases.values(), terminal::tell);
    for (String name : equation.names()) {
      if (!parsed.names().contains(name)) {
        terminal.warn(
            ("took " + Names.quote(name) + " for the column, not the constant; for the constant,")
                + (" rename the column with --column NAME=" + name));
      }
    }
  }

  private boolean isFreeHeading(String heading) {
    return Names.isValid(heading) && !aliases.containsValue(file.headings().indexOf(heading));
  }

  Problem bind() {
    List<String> unstarted = new ArrayList<>();
    for (String name : equation.names()) {
      if (!start.names().contains(name) && !bindColumn(name)) {
        unstarted.add(name);
      }
    }
    List<String> parameters = start.names();
    double[] values = start.values();
    if (parameters.isEmpty()) {
      parameters = startAtOne(unstarted);
      values = new double[parameters.size()];
      Arrays.fill(values, 1);
    } else if (!unstarted.isEmpty()) {
      throw notAColumn(unstarted.get(0));
    }
    checkStart();
    if (columns.isEmpty()) {
      throw new IllegalArgumentException("the equation uses no column; " + file.describeColumns());
    }
    Map<String, String> labels = new HashMap<>();
    columns.forEach((name, column) -> labels.put(name, file.headings().get(column)));
    boolean weighted = bindSigma();
    DataTable table = file.read(List.copyOf(columns.values()), terminal::warn);
    List<String> names = List.copyOf(columns.keySet());
    return new Problem(equation, parameters, values, names, labels, table, weighted, file.name());
  }

  private boolean bindColumn(String name) {
    Integer alias = aliases.get(name);
    if (alias != null) {
      columns.put(name, alias);
      return true;
    }
    matcher.match(name).ifPresent(column -> columns.put(name, column));
    return columns.containsKey(name);
  }

  // A side with no column at all means a misnamed column, which must not be fitted instead.
  private List<String> startAtOne(List<String> names) {
    for (List<String> side :
        List.of(Equation.namesIn(equation.left()), Equation.namesIn(equation.right()))) {
      if (!side.isEmpty() && Collections.disjoint(side, columns.keySet())) {
        throw notAColumn(side.get(side.size() - 1));
      }
    }
    if (names.isEmpty()) {
      throw new IllegalArgumentException(
          "there is nothing to fit: every name in the equation is a column");
    }
    terminal.tell("there is no --start, so fitting " + Names.list(names) + " from 1");
    return names;
  }

  private void checkStart() {
    for (int i = 0; i < start.names().size(); i++) {
      String name = start.names().get(i);
      String subject = "--start: " + Names.quote(name);
      if (!equation.names().contains(name)) {
        throw new IllegalArgumentException(
            subject + " is not in the equation, which has " + Names.list(equation.names()));
      }
      if (aliases.containsKey(name) || (file.headings().contains(name) && isFreeHeading(name))) {
        throw new IllegalArgumentException(
            (subject + " is a column, so it is data. To fit it, give the parameter another name,")
                + (" or rename the column with --column NAME=" + name));
      }
      if (!Double.isFinite(start.values()[i])) {
        throw new IllegalArgumentException(
            subject + " must be finite, but is " + Digits.of(start.values()[i]));
      }
    }
  }

  private boolean bindSigma() {
    String sigma = source.sigma();
    if (sigma == null) {
      return false;
    }
    String name = "sigma";
    while (equation.names().contains(name)) {
      name += "_";
    }
    Integer alias = aliases.get(sigma);
    columns.put(name, alias != null ? alias : file.require("--sigma", sigma));
    return true;
  }

  private IllegalArgumentException notAColumn(String name) {
    List<String> spare = new ArrayList<>(start.names());
    file.headings().stream().filter(Names::isValid).forEach(spare::add);
    spare.removeAll(equation.names());
    String nearest = name.length() == 1 ? null : Names.nearest(name, spare);
    return new IllegalArgumentException(
        (Names.quote(name) + " is neither a column nor in --start")
            + (nearest == null ? "" : " (did you mean " + Names.quote(nearest) + "?)")
            + ("; " + file.describeColumns() + ".\nName its column with --column '" + name)
            + ("=HEADING' or --column "
                + name
                + "=NUMBER, or fit it with --start "
                + name
                + "=1."));
  }
}
