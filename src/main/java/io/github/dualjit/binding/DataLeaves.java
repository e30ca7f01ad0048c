package io.github.dualjit.binding;

import io.github.dualjit.tree.Leaves;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.ScriptFault;
import io.github.dualjit.tree.Statement.Declare;
import io.github.dualjit.tree.Statement.Role;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The declared inputs of a script that is written out. Whole numbers become constants. */
final class DataLeaves implements Leaves {
  /** A whole number is wanted that is not bound yet, or that depends on one. */
  static final class Unbound extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unbound() {
      super(null, null, false, false);
    }
  }

  private final Map<String, Declare> inputs;
  private final DataSet data;
  private final Map<String, int[]> dimensions;
  private final @Nullable Map<String, Node> parameters;
  private final Map<String, Node> leaves = new HashMap<>();

  /**
   * Takes the inputs and what is known of them.
   *
   * @param parameters the scalars that are bound, or null to leave all real data as inputs
   */
  DataLeaves(
      Map<String, Declare> inputs,
      DataSet data,
      Map<String, int[]> dimensions,
      @Nullable Map<String, Node> parameters) {
    this.inputs = inputs;
    this.data = data;
    this.dimensions = dimensions;
    this.parameters = parameters;
  }

  @Override
  public boolean isWhole(String name) {
    Declare input = inputs.get(name);
    if (input == null) {
      throw new Unbound();
    }
    return input.role() == Role.INDEX || input.role() == Role.SIZE;
  }

  @Override
  public Node number(Node reference) {
    String name = reference.name();
    if (isWhole(name)) {
      return Node.constant(requireBound(name).whole(name));
    }
    Node bound = parameters == null ? null : parameters.get(name);
    return bound == null ? input(name) : bound;
  }

  @Override
  public Node entry(Node entry, int[] subscripts, boolean isLeftOut) {
    String name = entry.name();
    int[] lengths = dimensions.get(name);
    if (lengths == null) {
      throw new Unbound();
    }
    int position = DataArray.positionOf(subscripts, lengths);
    if (position < 0) {
      throw new ScriptFault(
          entry.place(),
          (Names.entry(name, subscripts) + " is outside " + Names.quote(name) + ", which has ")
              + (DataArray.describe(lengths) + " entries"));
    }
    if (isWhole(name)) {
      return Node.constant(requireBound(name).indices(name)[position]);
    }
    return parameters != null && data.has(name)
        ? Node.constant(data.array(name).reals()[position])
        : input(Names.entry(name, subscripts));
  }

  private DataSet requireBound(String name) {
    if (!data.has(name)) {
      throw new Unbound();
    }
    return data;
  }

  private Node input(String name) {
    Node input = leaves.get(name);
    if (input == null) {
      input = Node.input(name);
      leaves.put(name, input);
    }
    return input;
  }
}
