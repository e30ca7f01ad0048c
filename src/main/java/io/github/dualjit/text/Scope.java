package io.github.dualjit.text;

import io.github.dualjit.tree.Names;
import io.github.dualjit.tree.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What names stand for: definitions, declared and free inputs, and constants. */
final class Scope {
  /** A name's node. All uses of the name share it. */
  static final class Binding {
    final String name;
    final Node node;

    /** Where it is defined, or -1 for an input. */
    final int offset;

    List<Binding> uses = List.of();
    boolean reachesOutput;
    private int lastStatement = -1;

    private Binding(String name, Node node, int offset) {
      this.name = name;
      this.node = node;
      this.offset = offset;
    }
  }

  /** The names {@code x[0]}, {@code x[1]} and so on, found without building their text again. */
  static final class Family {
    private final String stem;
    private @Nullable Binding[] members = new Binding[0];
    private int lookUps;

    private Family(String stem) {
      this.stem = stem;
    }

    /** How many nodes' worth of memory the text of one more name takes. */
    int weight() {
      return stem.length() / 32;
    }
  }

  private final Source source;
  private final Set<String> declared;
  private final boolean closed;
  private final Map<String, Binding> bindings = new HashMap<>();
  private final Map<String, Family> families = new HashMap<>();
  private List<Binding> uses = new ArrayList<>();
  private int statement;

  /** A closed scope refuses names that are not declared. An open one makes them inputs. */
  Scope(Source source, Set<String> declared, boolean closed) {
    this.source = source;
    this.declared = declared;
    this.closed = closed;
  }

  static @Nullable Node constant(String name) {
    return switch (name) {
      case "pi", "π", "PI" -> Node.constant(Math.PI);
      case "e" -> Node.constant(Math.E);
      default -> null;
    };
  }

  @SuppressWarnings("UnnecessaryStringBuilder") // the first use of + is slow in a cold JVM
  static String subscripted(String stem, int subscript) {
    return new StringBuilder(stem).append('[').append(subscript).append(']').toString();
  }

  boolean knows(String name) {
    return bindings.containsKey(name) || declared.contains(name);
  }

  Node resolve(String name, int offset) {
    Node constant = constant(name);
    return constant != null && !knows(name) ? constant : use(bind(name, offset));
  }

  Family family(String stem) {
    Family family = families.get(stem);
    if (family == null) {
      family = new Family(stem);
      families.put(stem, family);
    }
    return family;
  }

  Node resolve(Family family, int subscript, int offset) {
    Binding binding = subscript < family.members.length ? family.members[subscript] : null;
    if (binding == null) {
      binding = bind(subscripted(family.stem, subscript), offset);
      if (binding.node.isCondition()) {
        throw source.error(
            offset,
            Names.quote(binding.name) + " is a condition; give it a name without a subscript");
      }
      // The table grows with use, so that one huge subscript cannot fill the heap.
      if (subscript >= family.members.length && subscript < 2L * ++family.lookUps + 4) {
        family.members = Arrays.copyOf(family.members, 2 * subscript + 2);
      }
      if (subscript < family.members.length) {
        family.members[subscript] = binding;
        family.lookUps++;
      }
    }
    return use(binding);
  }

  private Binding bind(String name, int offset) {
    Binding binding = bindings.get(name);
    if (binding == null) {
      if (closed && !declared.contains(name)) {
        throw undeclared(name, offset);
      }
      binding = new Binding(name, Node.input(name), -1);
      bindings.put(name, binding);
    }
    return binding;
  }

  private Node use(Binding binding) {
    if (binding.offset >= 0 && binding.lastStatement != statement) {
      binding.lastStatement = statement;
      uses.add(binding);
    }
    return binding.node;
  }

  /** Ends a statement, and gives the definitions that it used. */
  List<Binding> endStatement() {
    List<Binding> used = uses;
    uses = new ArrayList<>();
    statement++;
    return used;
  }

  Binding define(String name, int offset, Node node) {
    Binding earlier = bindings.get(name);
    if (earlier != null && earlier.offset >= 0) {
      int line = 1 + source.lineEnds(0, earlier.offset);
      throw source.error(
          offset,
          Names.quote(name) + " is already defined on line " + line + "; choose another name");
    }
    if (closed && declared.contains(name)) {
      throw source.error(
          offset,
          Names.quote(name) + " is declared as an input, so it cannot be defined; rename one");
    }
    if (earlier != null) {
      throw source.error(
          offset,
          Names.quote(name)
              + " is used before it is defined; define it first, or choose another name");
    }
    Binding binding = new Binding(name, node, offset);
    binding.uses = endStatement();
    bindings.put(name, binding);
    return binding;
  }

  private FormulaException undeclared(String name, int offset) {
    TreeSet<String> known = new TreeSet<>(Names::compare);
    known.addAll(declared);
    known.addAll(bindings.keySet());
    String nearest = Names.nearest(name, known);
    String stem = name.substring(0, name.indexOf('[') + 1);
    for (String neighbour : Arrays.asList(known.higher(name), known.lower(name))) {
      nearest =
          !stem.isEmpty() && neighbour != null && neighbour.startsWith(stem) ? neighbour : nearest;
    }
    if (nearest == null || !nearest.equalsIgnoreCase(name)) {
      for (String constant : List.of("pi", "e", "inf", "Infinity", "NaN")) {
        nearest = constant.equalsIgnoreCase(name) ? constant : nearest;
      }
    }
    return source.error(
        offset,
        Names.quote(name)
            + " is not declared"
            + (nearest == null ? "" : " (did you mean " + Names.quote(nearest) + "?)")
            + (name.endsWith("]") ? "; subscripts count from 0" : "")
            + "; declared: "
            + Names.list(declared));
  }
}
