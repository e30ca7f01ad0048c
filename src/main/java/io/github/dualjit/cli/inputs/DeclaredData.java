package io.github.dualjit.cli.inputs;

import io.github.dualjit.binding.Models;
import io.github.dualjit.cli.common.Assignments;
import io.github.dualjit.cli.common.Terminal;
import io.github.dualjit.cli.data.DataBytes;
import io.github.dualjit.cli.data.JsonData;
import io.github.dualjit.expr.Model;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.ScriptFault;
import io.github.dualjit.tree.Statement.Declare;
import io.github.dualjit.tree.Statement.Role;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Collects the data that a model declares, from {@code --param} and from each {@code --data}. */
final class DeclaredData {
  private final Map<String, Declare> declared;
  private final Assignments fixed;
  private final Terminal terminal;
  private final TableArrays tables;
  private final Alignment alignment = new Alignment();

  /** What files may give: all the data but that of {@code --param}, which overrides them. */
  private final Map<String, Declare> wanted = new LinkedHashMap<>();

  private final Map<String, Object> values = new LinkedHashMap<>();
  private final Map<String, String> origins = new HashMap<>();

  private DeclaredData(Model model, Assignments fixed, InputOptions options, Terminal terminal) {
    this.fixed = fixed;
    this.terminal = terminal;
    declared = Models.binding(model).declarations();
    for (Declare input : declared.values()) {
      if (input.role() != Role.VAR) {
        wanted.put(input.name(), input);
      }
    }
    fixed.stems().forEach(wanted::remove);
    tables = new TableArrays(declared.keySet(), wanted.values(), options, alignment, terminal);
  }

  /** Binds what is given, and refuses what is not if {@code needsAll}. */
  static Model bind(Model parsed, InputOptions options, boolean needsAll, Terminal terminal) {
    Assignments fixed = options.parameters();
    Model model = parsed.parameterize(heldVariables(parsed, fixed));
    DeclaredData data = new DeclaredData(model, fixed, options, terminal);
    options.files.forEach(data::read);
    data.tables.requireNamedColumns();
    data.requireAligned(model);
    Model bound = data.bindTo(model);
    if (needsAll) {
      data.requireAll(Models.binding(bound).missing());
    }
    return bound;
  }

  private static String[] heldVariables(Model model, Assignments fixed) {
    Map<String, Declare> declared = Models.binding(model).declarations();
    List<String> held = new ArrayList<>();
    for (String name : fixed.stems()) {
      Declare input = declared.get(name);
      if (input == null) {
        throw fixed.fault(
            (Names.quote(name) + " is not declared" + Names.suggestion(name, declared.keySet()))
                + ("; the model has " + Names.list(declared.keySet())));
      }
      if (input.role() == Role.VAR) {
        if (!input.dimensions().isEmpty()) {
          throw fixed.fault(
              Names.quote(name)
                  + " is an array of variables; to hold it fixed, declare it a param");
        }
        held.add(name);
      }
    }
    return held.toArray(String[]::new);
  }

  private void read(String argument) {
    String[] parts = argument.split("=", 2);
    // A file's own name may hold an equals sign.
    if (parts.length == 2 && Names.isPlain(parts[0]) && !new File(argument).exists()) {
      readWhole(parts[0], parts[1]);
      return;
    }
    DataBytes file = DataBytes.read(argument, terminal);
    Map<String, Object> found = file.isJson() ? readJson(file) : tables.byHeading(file);
    found.forEach((name, value) -> put(name, value, file));
  }

  private void readWhole(String name, String path) {
    Declare array = wanted.get(name);
    if (array == null || array.dimensions().isEmpty()) {
      List<String> arrays = new ArrayList<>(wanted.keySet());
      arrays.removeIf(this::isNumber);
      throw new IllegalArgumentException(
          ("--data: " + Names.quote(name) + " is not an array that needs data")
              + (Names.suggestion(name, arrays) + "; those are " + Names.list(arrays)));
    }
    DataBytes file = DataBytes.read(path, terminal);
    int rank = array.dimensions().size();
    put(name, file.isJson() ? JsonData.array(file, name, rank) : tables.whole(file, array), file);
  }

  private Map<String, Object> readJson(DataBytes file) {
    Map<String, Integer> ranks = new HashMap<>();
    wanted.forEach((name, input) -> ranks.put(name, input.dimensions().size()));
    List<String> others = new ArrayList<>();
    Map<String, Object> members = JsonData.members(file, ranks, others::add);
    others.removeAll(fixed.stems());
    if (!others.isEmpty()) {
      terminal.warn(
          (file.name + ": passed over " + Names.list(others.stream().map(Names::quote).toList()))
              + ("; the model's data is " + Names.list(wanted.keySet())));
    }
    return members;
  }

  private void put(String name, Object value, DataBytes file) {
    String earlier = origins.put(name, file.name);
    if (earlier != null) {
      throw new IllegalArgumentException(
          (Names.quote(name) + " is in both " + earlier + " and " + file.name)
              + "; rename it in the one that is not meant");
    }
    values.put(name, value);
    alignment.add(input(name), file.name);
  }

  private void requireAligned(Model model) {
    for (String name : fixed.names()) {
      // One value for a whole array fits any rows.
      if (name.contains("[")) {
        alignment.add(input(Names.stem(name)), "--param");
      }
    }
    alignment.check(Objects.requireNonNull(Models.binding(model).script()).statements());
  }

  /** The arrays of {@code --param} come last, since the rest decides their dimensions. */
  private Model bindTo(Model model) {
    List<String> arrays = new ArrayList<>();
    for (String name : fixed.stems()) {
      if (isNumber(name)) {
        values.put(name, fixed.entries(name, new int[0])[0]);
      } else {
        arrays.add(name);
      }
    }
    Model sized = withData(model, values);
    Map<String, Object> filled = new HashMap<>();
    for (String name : arrays) {
      int[] dimensions;
      try {
        dimensions = sized.dimensionsOf(name);
      } catch (IllegalStateException unsized) {
        throw new IllegalArgumentException(
            ("--param: the size of " + Names.quote(name) + " is not known")
                + "; give that too, as in --param n=10",
            unsized);
      }
      filled.put(name, nest(fixed.entries(name, dimensions), dimensions, 0, 0));
    }
    return filled.isEmpty() ? sized : withData(sized, filled);
  }

  private static Model withData(Model model, Map<String, Object> data) {
    try {
      return model.withData(data);
    } catch (ScriptFault fault) {
      // Its line is the model's, and would be taken for the data file's.
      throw new IllegalArgumentException(
          "the data does not fit the model's " + fault.getMessage(), fault);
    }
  }

  private static Object nest(double[] entries, int[] dimensions, int depth, int row) {
    int start = row * dimensions[depth];
    if (depth == dimensions.length - 1) {
      return Arrays.copyOfRange(entries, start, start + dimensions[depth]);
    }
    Object[] rows = new Object[dimensions[depth]];
    Arrays.setAll(rows, i -> nest(entries, dimensions, depth + 1, start + i));
    return rows;
  }

  private void requireAll(List<String> missing) {
    List<String> arrays = missing.stream().filter(name -> !isNumber(name)).toList();
    if (!arrays.isEmpty()) {
      throw new IllegalArgumentException(
          "there is no data for " + Names.list(arrays) + tables.advice(input(arrays.get(0))));
    }
    if (!missing.isEmpty()) {
      throw new IllegalArgumentException("there is " + fixed.lacks(missing));
    }
  }

  private boolean isNumber(String name) {
    return input(name).dimensions().isEmpty();
  }

  private Declare input(String name) {
    return Objects.requireNonNull(declared.get(name));
  }
}
