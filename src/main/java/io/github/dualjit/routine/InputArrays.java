package io.github.dualjit.routine;

import static io.github.dualjit.graph.Graph.NONE;

import io.github.dualjit.graph.Port;
import io.github.dualjit.tree.Place;
import io.github.dualjit.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a script's inputs, declared or free, their places. */
public final class InputArrays {
  /** Marks the name of the table in which a free array's subscripts are looked up. */
  private static final String POSITIONS = "[]";

  private final Values values;
  private final Wholes wholes;
  private final @Nullable FreeInputs free;
  private final OpenBody top;
  private final List<Storage> variables = new ArrayList<>();
  private final Map<String, Value> freeNames = new HashMap<>();
  private final Map<String, Storage> freeArrays = new HashMap<>();
  private final Map<String, Storage> tables = new HashMap<>();
  private @Nullable Storage freeVariables;
  private @Nullable Storage freeParameters;
  private int nextVariable;
  private int nextParameter;

  InputArrays(Values values, @Nullable FreeInputs free, OpenBody top) {
    this.values = values;
    this.free = free;
    this.top = top;
    wholes = values.wholes;
    nextVariable = wholes.of(0);
  }

  List<Storage> variables() {
    return variables;
  }

  void declare(Statement.Declare declare, int[] dimensions, Scope scope) {
    String name = declare.name();
    boolean isArray = dimensions.length > 0;
    Storage storage;
    if (declare.role() == Statement.Role.VAR) {
      storage = Storage.view(name, Port.POINT.number(), nextVariable, dimensions);
      variables.add(storage);
      nextVariable = wholes.add(nextVariable, wholes.product(dimensions));
    } else if (declare.role() == Statement.Role.PARAM) {
      storage =
          isArray
              ? Storage.of(name, Storage.Kind.DATA, dimensions)
              : Storage.view(name, Port.PARAMETERS.number(), wholes.of(nextParameter++));
    } else if (isArray) {
      storage = Storage.of(name, Storage.Kind.INDEX, dimensions);
    } else {
      scope.define(name, Value.whole(values.newSize(new Size.Named(name)), wholes));
      return;
    }
    if (isArray) {
      scope.define(storage);
    } else {
      scope.define(name, Value.inexact(values.load(Access.of(storage), top.commands), name));
    }
  }

  Value freeName(String name) {
    Value value = freeNames.get(name);
    if (value == null) {
      FreeInputs.Location location = free == null ? null : free.ofName(name);
      Access access =
          location == null
              ? Access.of(Storage.view(name, Port.POINT.number(), wholes.of(0)))
              : Access.of(port(location), wholes.of(location.position()));
      value = Value.inexact(values.load(access, top.commands), name);
      freeNames.put(name, value);
    }
    return value;
  }

  /** An entry of a free array. Until its place is known, the array stands by itself. */
  Access freeEntry(String stem, int subscript, Place place, OpenBody body) {
    if (free == null) {
      if (!freeArrays.containsKey(stem)) {
        freeArrays.put(stem, Storage.view(stem, Port.POINT.number(), wholes.of(0), NONE));
      }
      return new Access(freeArrays.get(stem), new int[] {subscript}, NONE, place);
    }
    FreeInputs.Location location = free.ofArray(stem);
    if (location.positions() == null) {
      return Access.of(
          port(location), wholes.plus(subscript, (long) location.position() - location.first()));
    }
    if (!tables.containsKey(stem)) {
      int length = wholes.of(location.positions().length);
      tables.put(stem, Storage.of(stem.concat(POSITIONS), Storage.Kind.INDEX, length));
    }
    Access entry = Access.of(tables.get(stem), wholes.plus(subscript, -location.first()));
    return Access.of(port(location), values.load(entry, body.commands));
  }

  /** Whether an index array is the table of a free array's positions. */
  public static boolean isTable(Storage index) {
    return index.name.endsWith(POSITIONS);
  }

  public static int[] entriesOf(Storage table, FreeInputs free) {
    String stem = table.name.substring(0, table.name.length() - POSITIONS.length());
    return Objects.requireNonNull(free.ofArray(stem).positions());
  }

  // Free names can be entries of free arrays, so all share one view.
  private Storage port(FreeInputs.Location location) {
    if (location.isParameter()) {
      if (freeParameters == null) {
        freeParameters = Storage.view("parameters", Port.PARAMETERS.number(), wholes.of(0), NONE);
      }
      return freeParameters;
    }
    if (freeVariables == null) {
      freeVariables = Storage.view("x", Port.POINT.number(), wholes.of(0), NONE);
      variables.add(freeVariables);
    }
    return freeVariables;
  }
}
