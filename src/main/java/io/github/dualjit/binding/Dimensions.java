package io.github.dualjit.binding;

import io.github.dualjit.op.ScriptOps;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.ScriptFault;
import io.github.dualjit.tree.Statement;
import io.github.dualjit.tree.Statement.Declare;
import io.github.dualjit.tree.Statement.Role;
import io.github.dualjit.tree.WriteOut;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out the dimensions of the declared arrays, as far as the bound data decides them. */
final class Dimensions {
  private final Map<String, Declare> inputs;
  private final DataSet data;
  private final Caps caps;
  private final Map<String, int[]> known = new HashMap<>();
  private @Nullable WriteOut arithmetic;

  private Dimensions(Map<String, Declare> inputs, DataSet data, Caps caps) {
    this.inputs = inputs;
    this.data = data;
    this.caps = caps;
  }

  /**
   * Gives those that are decided, by the array's name.
   *
   * @param prelude the declarations, and the statements that their dimensions use
   * @throws ScriptFault if a bound array has other dimensions, or the inputs are too large
   */
  static Map<String, int[]> of(
      List<Statement> prelude, Map<String, Declare> inputs, DataSet data, Caps caps) {
    Dimensions dimensions = new Dimensions(inputs, data, caps);
    long bytes = 0;
    long variables = 0;
    for (Statement statement : prelude) {
      try {
        if (statement instanceof Declare input) {
          int[] own = dimensions.measure(input);
          bytes = own.length == 0 ? bytes : DataSet.requireRoom(input, own, bytes, caps);
          variables += input.role() == Role.VAR ? DataArray.entries(own) : 0;
        } else {
          dimensions.arithmetic().run(statement);
        }
      } catch (DataLeaves.Unbound unbound) {
        continue;
      }
      if (variables > Structure.MOST_ENTRIES) {
        throw new ScriptFault(
            statement.place(),
            "there are " + variables + " variables, more than an array can hold");
      }
    }
    return dimensions.known;
  }

  private WriteOut arithmetic() {
    if (arithmetic == null) {
      arithmetic = WriteOut.ofWholeNumbers(new DataLeaves(inputs, data, known, null), caps.nodes());
    }
    return arithmetic;
  }

  private int[] measure(Declare input) {
    int[] lengths = new int[input.dimensions().size()];
    for (int i = 0; i < lengths.length; i++) {
      long length = length(input, input.dimensions().get(i));
      if (length < 0 || length > Integer.MAX_VALUE) {
        throw new ScriptFault(
            input.place(),
            ("a dimension of " + Names.quote(input.name()) + " must be from 0 to ")
                + (Integer.MAX_VALUE + ", but is " + length + sizes()));
      }
      lengths[i] = (int) length;
    }
    int[] given =
        data.arrays.containsKey(input.name()) ? data.array(input.name()).dimensions() : lengths;
    for (int i = 0; i < lengths.length; i++) {
      if (given[i] != lengths[i] && given[i] != DataArray.ANY) {
        throw new ScriptFault(
            input.place(),
            (Names.quote(input.name()) + " is declared with " + DataArray.describe(lengths))
                + (" entries" + sizes() + ", but has " + DataArray.describe(given)));
      }
    }
    known.put(input.name(), lengths);
    return lengths;
  }

  private long length(Declare input, Node dimension) {
    // The common cases, so that they load no more classes.
    if (dimension.isConstant() && dimension.value() == (int) dimension.value()) {
      return (int) dimension.value();
    }
    if (dimension.op().equals(ScriptOps.REFERENCE) && inputs.containsKey(dimension.name())) {
      if (!data.has(dimension.name())) {
        throw new DataLeaves.Unbound();
      }
      return data.whole(dimension.name());
    }
    try {
      return arithmetic().whole(dimension, input.place());
    } catch (ScriptFault fault) {
      throw new ScriptFault(
          input.place(),
          "in a dimension of " + Names.quote(input.name()) + sizes() + ": " + fault.detail());
    }
  }

  /** As in " for n = 3, d = 2". */
  private String sizes() {
    StringBuilder text = new StringBuilder();
    for (String name : inputs.keySet()) {
      if (data.wholes.containsKey(name)) {
        text.append(text.isEmpty() ? " for " : ", ").append(name + " = " + data.whole(name));
      }
    }
    return text.toString();
  }
}
