package io.github.dualjit.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Replaces inputs by name. */
public final class Substitution {
  private Substitution() {}

  public static List<Node> apply(List<Node> roots, Map<String, Node> replacements) {
    if (replacements.isEmpty()) {
      return roots;
    }
    Flat flat = Flat.of(roots);
    Node[] rebuilt = new Node[flat.size()];
    for (int id = 0; id < rebuilt.length; id++) {
      Interrupts.poll(id);
      Node node = flat.node(id);
      Node[] operands = new Node[node.arity()];
      for (int i = 0; i < operands.length; i++) {
        operands[i] = rebuilt[flat.operand(id, i)];
      }
      rebuilt[id] =
          node.isInput()
              ? replacements.getOrDefault(node.name(), node)
              : node.withOperands(operands);
    }
    List<Node> results = new ArrayList<>();
    for (int i = 0; i < roots.size(); i++) {
      results.add(rebuilt[flat.root(i)]);
    }
    return results;
  }
}
