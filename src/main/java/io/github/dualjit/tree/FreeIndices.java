package io.github.dualjit.tree;

import io.github.dualjit.op.ScriptOps;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * For each subtree, the trees' indices and unknowns that it uses outside its own ranges and roots.
 */
final class FreeIndices {
  private final List<Set<String>> used = new ArrayList<>();

  FreeIndices(Flat flat) {
    Set<String> indices = new HashSet<>();
    for (int id = 0; id < flat.size(); id++) {
      if (flat.node(id).binds()) {
        indices.add(flat.node(id).name());
      }
    }
    for (int id = 0; id < flat.size(); id++) {
      Node node = flat.node(id);
      Set<String> own =
          node.isName() && indices.contains(node.name()) ? Set.of(node.name()) : Set.of();
      for (int i = 0; i < node.arity(); i++) {
        Set<String> inner = used.get(flat.operand(id, i));
        if (node.bindsIn(i)) {
          inner = new HashSet<>(inner);
          inner.remove(node.name());
        }
        own = union(own, inner);
      }
      used.add(own);
    }
  }

  Set<String> of(int id) {
    return used.get(id);
  }

  /** Adds a function whose parameters are these indices, and returns a call of it. */
  static Node call(String name, Set<String> indices, List<Statement> body, List<Statement> before) {
    List<String> parameters = new ArrayList<>(new TreeSet<>(indices));
    before.add(new Statement.Function(Place.NOWHERE, name, parameters, body));
    Node[] arguments = new Node[parameters.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = Node.input(parameters.get(i));
    }
    return Node.named(ScriptOps.INVOKE, name, Place.NOWHERE, arguments);
  }

  static Set<String> union(Set<String> a, Set<String> b) {
    if (a.containsAll(b) || b.containsAll(a)) {
      return a.size() > b.size() ? a : b;
    }
    Set<String> both = new HashSet<>(a);
    both.addAll(b);
    return both;
  }
}
