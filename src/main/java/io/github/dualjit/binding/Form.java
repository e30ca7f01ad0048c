package io.github.dualjit.binding;

import io.github.dualjit.routine.FreeInputs;
import io.github.dualjit.tree.Caps;
import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import io.github.dualjit.tree.Script;
import io.github.dualjit.tree.Substitution;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All of a model but the values of its scalar parameters. {@link Binding} has the contracts. */
abstract class Form {
  final List<String> parameters;
  private volatile @Nullable Map<String, Integer> positions;

  Form(List<String> parameters) {
    this.parameters = parameters;
  }

  /** Where a name stands among the parameters. */
  final @Nullable Integer positionOf(String name) {
    Map<String, Integer> known = positions;
    if (known == null) {
      known = new HashMap<>();
      for (String parameter : parameters) {
        known.put(parameter, known.size());
      }
      positions = known;
    }
    return known.get(name);
  }

  abstract List<String> variables();

  abstract int outputCount();

  abstract WrittenOut writeOut(Caps caps);

  /** The outputs written out, with constants for the bound arrays and for these parameters. */
  List<Node> outputs(Map<String, Node> bound, Caps caps) {
    return Substitution.apply(writeOut(caps).outputs(), bound);
  }

  /** The same model, whose inputs must be among these. */
  abstract Form withInputs(List<String> variables, List<String> parameters);

  @Nullable Script script() {
    return null;
  }

  Caps caps() {
    ModelSource source = source();
    return source == null ? Caps.STANDARD : source.caps();
  }

  @Nullable ModelSource source() {
    return null;
  }

  @Nullable FreeInputs freeInputs() {
    return null;
  }

  Optional<String> locate(Node found) {
    return Optional.empty();
  }

  Shape shape() {
    throw new IllegalStateException("a written-out model has no shape");
  }

  /** Its sizes, {@code index} data and arrays. */
  DataSet data() {
    return DataSet.NONE;
  }

  /** Binds what is not a scalar parameter. */
  Form with(Map<String, ?> others, Caps caps) {
    if (others.isEmpty()) {
      return this;
    }
    String name = others.keySet().iterator().next();
    throw new IllegalArgumentException(
        Names.quote(name)
            + (variables().contains(name)
                ? " is a variable, so it takes no data; make it a parameter first"
                : " is not a parameter" + Names.suggestion(name, parameters))
            + ("; parameters: " + Names.list(parameters)));
  }
}
