package io.github.dualjit.tree;

import io.github.dualjit.op.Ops;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one run of a body has defined while it is written out. */
final class Environment {
  /** A tree, and its value if only whole numbers decide that. */
  static final class Value {
    private final Node node;
    private final double known;
    private long unclaimed;

    /** A count gives the memory that the tree would take. */
    Value(Node node, double known, long bytes) {
      this.node = node;
      this.known = known;
      unclaimed = bytes;
    }

    Node node() {
      return node;
    }

    double known() {
      return known;
    }

    /** Only the first user pays for a shared tree. */
    long claimBytes() {
      long bytes = unclaimed;
      unclaimed = 0;
      return bytes;
    }
  }

  record Closure(Statement.Function function, Environment home) {}

  /** The entries of a defined array, by their names. */
  static final class Entries {
    private final Map<String, Node> defined = new HashMap<>();
    private final Map<String, List<Node>> terms = new HashMap<>();

    /** Returns false if it is defined already. */
    boolean define(String entry, Node value) {
      return defined.putIfAbsent(entry, value) == null;
    }

    /** Returns false if it is not defined. */
    boolean add(String entry, Node term) {
      Node start = defined.get(entry);
      if (start == null) {
        return false;
      }
      List<Node> sum = terms.get(entry);
      if (sum == null) {
        sum = new ArrayList<>(List.of(start));
        terms.put(entry, sum);
      }
      return sum.add(term);
    }

    @Nullable Node read(String entry) {
      List<Node> sum = terms.remove(entry);
      if (sum != null) {
        defined.put(entry, Node.call(Ops.SUM, sum.toArray(new Node[0])));
      }
      return defined.get(entry);
    }
  }

  final Map<String, Value> numbers = new HashMap<>();
  final Map<String, Entries> arrays = new HashMap<>();
  final Map<String, Closure> functions = new HashMap<>();
  private final @Nullable Environment outer;

  Environment(@Nullable Environment outer) {
    this.outer = outer;
  }

  /** Where to define a name, so that no function above comes to see it in place of another. */
  Environment forDefining(String name) {
    boolean hides =
        !functions.isEmpty()
            && (number(name) != null || array(name) != null || function(name) != null);
    return hides ? new Environment(this) : this;
  }

  @Nullable Value number(String name) {
    Value found = null;
    for (Environment at = this; at != null && found == null; at = at.outer) {
      found = at.numbers.get(name);
    }
    return found;
  }

  @Nullable Entries array(String name) {
    Entries found = null;
    for (Environment at = this; at != null && found == null; at = at.outer) {
      found = at.arrays.get(name);
    }
    return found;
  }

  @Nullable Closure function(String name) {
    Closure found = null;
    for (Environment at = this; at != null && found == null; at = at.outer) {
      found = at.functions.get(name);
    }
    return found;
  }
}
