package io.github.dualjit.binding;

import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.ScriptFault;
import io.github.dualjit.tree.Statement.Declare;
import io.github.dualjit.tree.Statement.Role;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sizes, {@code index} data and {@code param} arrays that are bound, by name. */
final class DataSet implements WholeData {
  static final DataSet NONE = new DataSet(Map.of(), Map.of());

  final Map<String, Integer> wholes;
  final Map<String, DataArray> arrays;

  private final boolean isFromCode;

  private DataSet(Map<String, Integer> wholes, Map<String, DataArray> arrays) {
    this(wholes, arrays, false);
  }

  /** What a Java method has captured. */
  DataSet(Map<String, DataArray> arrays) {
    this(Map.of(), arrays, true);
  }

  private DataSet(Map<String, Integer> wholes, Map<String, DataArray> arrays, boolean isFromCode) {
    this.isFromCode = isFromCode;
    this.wholes = wholes;
    this.arrays = arrays;
  }

  boolean has(String name) {
    return wholes.containsKey(name) || arrays.containsKey(name);
  }

  @Override
  public int whole(String name) {
    return Objects.requireNonNull(wholes.get(name), name);
  }

  @Override
  public int[] indices(String name) {
    return array(name).wholes();
  }

  @Override
  public boolean isFromCode() {
    return isFromCode;
  }

  DataArray array(String name) {
    return Objects.requireNonNull(arrays.get(name), name);
  }

  /** Binds values, all of which are for these inputs, and takes the sizes from the arrays. */
  DataSet with(Map<String, Declare> inputs, Map<String, ?> values, Caps caps) {
    DataSet next = new DataSet(new HashMap<>(wholes), new HashMap<>(arrays));
    Map<String, int[]> measured = measure(inputs.values(), values, caps);
    for (Declare input : inputs.values()) {
      Object value = values.get(input.name());
      int[] dimensions = measured.get(input.name());
      if (value != null && dimensions != null) {
        next.arrays.put(input.name(), DataArray.copy(input, value, dimensions));
      } else if (value != null) {
        next.wholes.put(input.name(), wholeOf(input, value));
      }
    }
    next.takeSizes(inputs, values);
    return next;
  }

  /** Refuses too much data before any is copied. */
  private Map<String, int[]> measure(Collection<Declare> inputs, Map<String, ?> values, Caps caps) {
    Map<String, int[]> measured = new HashMap<>();
    long bytes = 0;
    for (Declare input : inputs) {
      Object value = values.get(input.name());
      if (input.dimensions().isEmpty() || (value == null && !has(input.name()))) {
        continue;
      }
      int[] dimensions =
          value == null ? array(input.name()).dimensions() : DataArray.measure(input, value);
      measured.put(input.name(), dimensions);
      bytes = requireRoom(input, dimensions, bytes, caps);
    }
    return measured;
  }

  /** Returns the bytes of this array and the earlier ones. */
  static long requireRoom(Declare input, int[] dimensions, long earlier, Caps caps) {
    long entries = DataArray.entries(dimensions);
    long bytes = earlier + entries * (input.role() == Role.INDEX ? Integer.BYTES : Double.BYTES);
    String excess = Structure.memoryExcess(bytes, caps);
    if (excess == null && entries <= Structure.MOST_ENTRIES) {
      return bytes;
    }
    throw new ScriptFault(
        input.place(),
        (Names.quote(input.name()) + " has " + DataArray.describe(dimensions) + " entries, ")
            + (excess == null ? "more than an array can hold" : "so the inputs take " + excess));
  }

  static double numberOf(Declare input, Object value) {
    if (value instanceof Number number) {
      return number.doubleValue();
    }
    throw new ScriptFault(input.place(), notNumber(input.name(), value));
  }

  static String notNumber(String name, Object value) {
    return Names.quote(name)
        + " is one number, so it must be a Number, but got "
        + DataArray.typeOf(value);
  }

  private static int wholeOf(Declare input, Object value) {
    double number = numberOf(input, value);
    if (number != (int) number || (number < 0 && input.role() == Role.SIZE)) {
      throw DataArray.notWhole(input, "it", number);
    }
    return (int) number;
  }

  private void takeSizes(Map<String, Declare> inputs, Map<String, ?> values) {
    Map<String, Declare> givers = new HashMap<>();
    for (Declare input : inputs.values()) {
      DataArray array = arrays.get(input.name());
      for (int i = 0; array != null && i < input.dimensions().size(); i++) {
        Node dimension = input.dimensions().get(i);
        boolean isBare = dimension.isNamed() && dimension.arity() == 0;
        Declare size = isBare ? inputs.get(dimension.name()) : null;
        int length = array.dimensions()[i];
        if (size == null || size.role() != Role.SIZE || length == DataArray.ANY) {
          continue;
        }
        Declare giver = givers.putIfAbsent(size.name(), input);
        Integer before = wholes.put(size.name(), length);
        if (before != null
            && before != length
            && (giver != null || values.containsKey(size.name()))) {
          throw disagreement(size.name(), input, giver, before, values);
        }
      }
    }
  }

  private ScriptFault disagreement(
      String size, Declare input, @Nullable Declare giver, int before, Map<String, ?> values) {
    return new ScriptFault(
        input.place(),
        (describe(input, values)
                + ", which makes the size "
                + Names.quote(size)
                + " "
                + whole(size))
            + (giver == null
                ? ", but that is given as " + before
                : ", but " + describe(giver, values) + ", which makes it " + before));
  }

  private String describe(Declare input, Map<String, ?> values) {
    return Names.quote(input.name())
        + (values.containsKey(input.name()) ? " has " : ", as it was bound before, has ")
        + (DataArray.describe(array(input.name()).dimensions()) + " entries");
  }

  /** Whether the two decide the same loops and subscripts. */
  boolean hasSameWholes(DataSet other, Collection<Declare> inputs) {
    boolean same = wholes.equals(other.wholes);
    for (Declare input : inputs) {
      same &=
          input.role() != Role.INDEX
              || Objects.equals(arrays.get(input.name()), other.arrays.get(input.name()));
    }
    return same;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DataSet that
        && wholes.equals(that.wholes)
        && arrays.equals(that.arrays);
  }

  @Override
  public int hashCode() {
    return 31 * wholes.hashCode() + arrays.hashCode();
  }
}
