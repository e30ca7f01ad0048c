package io.github.dualjit.cli.fit;

import io.github.dualjit.cli.common.Assignments;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.data.DataFile;
import io.github.dualjit.cli.data.DataTable;
import io.github.dualjit.cli.data.LabelColumn;
import io.github.dualjit.tree.Names;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Decides which names of an equation are data and which are fitted, and reads the columns. */
final class Binder {
  private static final Pattern SLIPS = Pattern.compile("[\\s\\p{Cf}]|\\.$");

  private final DataSource source;
  private final Assignments start;
  private final Assignments fixed;
  private final Terminal terminal;
  private final DataFile file;
  private final Equation equation;
  private final Map<String, Integer> aliases = new HashMap<>();

  Binder(
      Equation parsed, DataSource source, Assignments start, Assignments fixed, Terminal terminal) {
    this.source = source;
    this.start = start;
    this.fixed = fixed;
    this.terminal = terminal;
    file =
        source.open(
            parsed.wantedHeadings().stream().filter(name -> !isGiven(name)).toList(), terminal);
    source.aliases().forEach((name, column) -> aliases.put(name, file.require("--column", column)));
    List<String> known = new ArrayList<>(parsed.names());
    file.headings().stream().filter(this::isFreeHeading).forEach(known::add);
    equation = parsed.knowing(known.stream().distinct().toList());
    for (String name : equation.names()) {
      if (!parsed.names().contains(name)) {
        terminal.warn(
            ("took " + Names.quote(name) + " for the column, not the constant; for the constant,")
                + (" rename the column with --column NAME=" + name));
      }
    }
  }

  private boolean isGiven(String name) {
    return start.valueOf(name).isPresent() || fixed.valueOf(name).isPresent();
  }

  private boolean isFreeHeading(String heading) {
    return Names.isValid(heading) && !aliases.containsValue(file.headings().indexOf(heading));
  }

  Problem bind() {
    boolean hasStart = !start.names().isEmpty();
    ColumnChoice choice = new ColumnChoice(file, equation, aliases, terminal);
    List<String> open =
        equation.names().stream()
            .filter(name -> Grouping.of(name).isEmpty() && !isGiven(name))
            .toList();
    Map<String, Integer> numbers = choice.of(open, hasStart);
    Map<String, Integer> labels = choice.of(equation.labelColumns(), true);
    for (String name : equation.labelColumns()) {
      if (!labels.containsKey(name)) {
        throw new IllegalArgumentException(
            "the subscript "
                + Names.quote(name)
                + " must be a column of labels, but "
                + file.describeColumns()
                + ".\nName it with --column '"
                + name
                + "=HEADING'.");
      }
    }
    Map<String, Double> held = new LinkedHashMap<>();
    List<String> fitted = new ArrayList<>();
    for (String name : equation.names()) {
      fixed.valueOf(name).ifPresent(value -> held.put(name, value));
      if (!held.containsKey(name) && !numbers.containsKey(name)) {
        fitted.add(name);
      }
    }
    requireColumns(hasStart ? open : List.of(), numbers.keySet());
    List.of(start, fixed).forEach(this::refuseColumns);
    if (fitted.isEmpty()) {
      throw new IllegalArgumentException(
          "there is nothing to fit: every name in the equation is a column"
              + (held.isEmpty() ? "" : " or in --param"));
    }
    if (numbers.isEmpty()) {
      throw new IllegalArgumentException("the equation uses no column; " + file.describeColumns());
    }
    Sheet sheet = read(numbers, labels);
    fitted.sort(Comparator.comparingInt(this::placeInStart));
    return new Problem(equation, parameters(fitted, sheet), held, sheet);
  }

  /** A side with no column at all means a misnamed column, which must not be fitted instead. */
  private void requireColumns(List<String> required, Set<String> columns) {
    for (String name : required) {
      if (!columns.contains(name)) {
        throw notAColumn(name);
      }
    }
    for (List<String> side : equation.namesOfSides()) {
      List<String> open =
          side.stream().filter(name -> Grouping.of(name).isEmpty() && !isGiven(name)).toList();
      if (!open.isEmpty()
          && Collections.disjoint(side, columns)
          && side.stream().allMatch(name -> Grouping.of(name).isEmpty())) {
        throw notAColumn(open.get(open.size() - 1));
      }
    }
  }

  private void refuseColumns(Assignments given) {
    for (String name : given.names()) {
      if (aliases.containsKey(name)
          || (equation.names().contains(name)
              && file.headings().contains(name)
              && isFreeHeading(name))) {
        throw given.fault(
            (Names.quote(name) + " is a column, so it is data. Give the parameter another name,")
                + (" or rename the column with --column NAME=" + name));
      }
    }
  }

  private int placeInStart(String name) {
    List<String> names = start.names();
    String stem = Grouping.of(name).map(Grouping::stem).orElse(Names.stem(name));
    return names.contains(name)
        ? names.indexOf(name)
        : IntStream.range(0, names.size())
            .filter(i -> Names.stem(names.get(i)).equals(stem))
            .findFirst()
            .orElse(names.size());
  }

  private Sheet read(Map<String, Integer> numbers, Map<String, Integer> labels) {
    List<Integer> wanted = new ArrayList<>(numbers.values());
    Map<String, String> headings = new HashMap<>();
    String sigma = source.sigma();
    if (sigma != null) {
      Integer alias = aliases.get(sigma);
      wanted.add(alias != null ? alias : file.require("--sigma", sigma));
      headings.put(Uncertainties.HEADING, file.headings().get(wanted.get(numbers.size())));
    }
    DataTable table = file.read(wanted, List.copyOf(labels.values()), terminal::warn);
    Map<String, double[]> columns = new LinkedHashMap<>();
    Map<String, LabelColumn> groups = new LinkedHashMap<>();
    numbers.keySet().forEach(name -> columns.put(name, table.columns()[columns.size()]));
    labels.keySet().forEach(name -> groups.put(name, table.labels(groups.size())));
    groups.forEach(this::warnOfTwins);
    List.of(numbers, labels)
        .forEach(
            kind ->
                kind.forEach((name, column) -> headings.put(name, file.headings().get(column))));
    return new Sheet(
        columns,
        groups,
        headings,
        sigma == null ? null : table.columns()[numbers.size()],
        table,
        file.name());
  }

  private void warnOfTwins(String column, LabelColumn labels) {
    Map<String, String> spellings = new HashMap<>();
    for (String label : labels.names()) {
      String twin = spellings.putIfAbsent(essenceOf(label), label);
      if (twin != null) {
        terminal.warn(
            "the labels "
                + Names.quote(twin)
                + " and "
                + Names.quote(label)
                + " of "
                + column
                + " differ only in letter case, width, spaces or a final period,"
                + " and are separate groups");
        return;
      }
    }
  }

  /** Signs and inner points stay: A+ is not A-, nor 1.5 the same as 15. */
  private static String essenceOf(String label) {
    String plain = Normalizer.normalize(label, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    return SLIPS.matcher(plain).replaceAll("");
  }

  private static List<Parameter> parameters(List<String> fitted, Sheet sheet) {
    List<Parameter> parameters = new ArrayList<>();
    Map<String, String> spellings = new HashMap<>();
    int offset = 0;
    for (String name : fitted) {
      LabelColumn groups =
          Grouping.of(name)
              .flatMap(
                  grouping ->
                      grouping.columns().stream().map(sheet.labels()::get).reduce(Grouping::cross))
              .orElse(null);
      Parameter parameter = new Parameter(name, groups, offset);
      String other = spellings.put(parameter.stem(), name);
      if (other != null) {
        throw new IllegalArgumentException(
            Grouping.reveal(other + " and " + name) + " share a name; give each parameter its own");
      }
      parameters.add(parameter);
      offset += parameter.size();
    }
    return parameters;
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
