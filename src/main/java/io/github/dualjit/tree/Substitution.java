package io.github.dualjit.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Replaces names in trees. */
public final class Substitution {
  private Substitution() {}

  /** In structured trees it takes one name, which it leaves where a range or a root hides it. */
  public static List<Node> apply(List<Node> roots, Map<String, Node> replacements) {
    if (replacements.isEmpty()) {
      return roots;
    }
    Flat flat = Flat.of(roots);
    Node[] rebuilt = new Node[flat.size()];
    for (int id = 0; id < rebuilt.length; id++) {
      Node node = flat.node(id);
      Node[] operands = operands(flat, id, rebuilt);
      if (node.binds() && replacements.containsKey(node.name())) {
        operands[operands.length - 1] = node.operand(operands.length - 1);
      }
      rebuilt[id] =
          node.isName()
              ? replacements.getOrDefault(node.name(), node)
              : node.withOperands(operands);
    }
    return roots(flat, roots.size(), rebuilt);
  }

  /** Renames each index or unknown that hides one of these names, or a name in its own bounds. */
  static List<Node> unshadow(List<Node> roots, Predicate<String> matters, FreshNames names) {
    Flat flat = Flat.of(roots);
    FreeIndices indices = new FreeIndices(flat);
    Node[] rebuilt = new Node[flat.size()];
    for (int id = 0; id < rebuilt.length; id++) {
      Node node = flat.node(id);
      Node[] operands = operands(flat, id, rebuilt);
      if (node.binds() && (matters.test(node.name()) || indices.of(id).contains(node.name()))) {
        String index = names.like(node.name());
        int body = operands.length - 1;
        operands[body] =
            apply(List.of(operands[body]), Map.of(node.name(), Node.input(index))).get(0);
        rebuilt[id] = Node.named(node.op(), index, node.place(), operands);
      } else {
        rebuilt[id] = node.withOperands(operands);
      }
    }
    return roots(flat, roots.size(), rebuilt);
  }

  private static Node[] operands(Flat flat, int id, Node[] rebuilt) {
    Interrupts.poll(id);
    Node[] operands = new Node[flat.node(id).arity()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = rebuilt[flat.operand(id, i)];
    }
    return operands;
  }

  private static List<Node> roots(Flat flat, int count, Node[] rebuilt) {
    List<Node> results = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      results.add(rebuilt[flat.root(i)]);
    }
    return results;
  }
}
