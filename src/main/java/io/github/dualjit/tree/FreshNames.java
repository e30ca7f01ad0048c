package io.github.dualjit.tree;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Makes up names that nothing else has. */
final class FreshNames {
  private final Set<String> taken;
  private int count;

  FreshNames(Collection<String> reserved) {
    taken = new HashSet<>(reserved);
  }

  /** Avoids the names in these trees. */
  void avoid(Flat flat) {
    for (int id = 0; id < flat.size(); id++) {
      Node node = flat.node(id);
      if (node.isInput() || node.isNamed()) {
        taken.add(node.name());
      }
    }
  }

  /** Avoids every name that the statements bring in or use. */
  void avoid(ScriptParts parts) {
    Flat flat = Flat.of(parts.trees());
    avoid(flat);
    for (int id = 0; id < flat.size(); id++) {
      Node node = flat.node(id);
      taken.add(node.isInput() ? Names.stem(node.name()) : node.op().name());
    }
    for (Statement statement : parts.statements()) {
      if (statement instanceof Statement.Declare declare) {
        taken.add(declare.name());
      } else if (statement instanceof Statement.For loop) {
        taken.add(loop.index());
      } else if (statement instanceof Statement.Function function) {
        taken.add(function.name());
        taken.addAll(function.parameters());
      }
    }
  }

  /** The prefix and a number. */
  String numbered(String prefix) {
    String name;
    do {
      name = prefix.concat(Integer.toString(++count));
    } while (taken.contains(name));
    return name;
  }

  /** The wish, or else the wish and a number. */
  String like(String wish) {
    String name = wish;
    for (int number = 2; !taken.add(name); number++) {
      name = wish + "_" + number;
    }
    return name;
  }
}
