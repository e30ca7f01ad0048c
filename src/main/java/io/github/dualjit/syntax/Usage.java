package io.github.dualjit.syntax;

import io.github.dualjit.tree.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A statement or a name, and the others that it needs. It is known by identity. */
final class Usage {
  /** What it defines, and where. */
  String name = "";

  int offset;

  private final List<Usage> needed = new ArrayList<>(2);
  private @Nullable Usage lastUser;

  void needs(Usage other) {
    // A long range would otherwise repeat its few definitions for each term.
    if (!equals(other.lastUser)) {
      other.lastUser = this;
      needed.add(other);
    }
  }

  /** All that it needs, however indirectly, and itself. */
  Set<Usage> reached() {
    Set<Usage> reached = new HashSet<>();
    ArrayDeque<Usage> pending = new ArrayDeque<>();
    pending.push(this);
    while (!pending.isEmpty()) {
      Usage usage = pending.pop();
      if (reached.add(usage)) {
        // Not addAll, which links a lambda.
        for (Usage next : usage.needed) {
          pending.push(next);
        }
      }
    }
    return reached;
  }

  /** Tells of the definitions that this, which stands for the outputs, does not reach. */
  void warnOfUnused(List<Usage> definitions, SourceText source, Consumer<String> listener) {
    Set<Usage> reached = reached();
    for (Usage definition : definitions) {
      if (!reached.contains(definition)) {
        listener.accept(
            ("line " + source.line(definition.offset) + ": " + Names.quote(definition.name))
                + " is defined, but no output uses it");
      }
    }
  }
}
