package io.github.dualjit.binding;

import io.github.dualjit.op.Op;
import io.github.dualjit.tree.Caps;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A text, and all that it is read with.
 *
 * @param variables the names that the caller gave
 * @param isClosed whether those and the parameters are all the inputs; if not they only come first
 * @param functions the user's, by name
 */
public record ModelSource(
    String text,
    List<String> variables,
    List<String> parameters,
    boolean isClosed,
    Map<String, Op> functions,
    Caps caps) {
  /** A copy with only the functions that the text calls. */
  public ModelSource calling(Map<String, Op> called) {
    return new ModelSource(text, variables, parameters, isClosed, called, caps);
  }

  /** Puts the given names first among the variables of a model without parameters. */
  public Binding reorder(Binding natural) {
    if (variables.isEmpty()) {
      return natural;
    }
    Set<String> others = new LinkedHashSet<>(natural.variableNames());
    List<String> ordered = new ArrayList<>();
    for (String name : variables) {
      if (others.remove(name)) {
        ordered.add(name);
      }
    }
    boolean isNatural = ordered.isEmpty();
    ordered.addAll(others);
    return isNatural ? natural : natural.withInputs(ordered, List.of());
  }
}
