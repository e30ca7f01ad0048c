package io.github.dualjit.tree;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the names that trees use. */
public final class Inputs {
  private Inputs() {}

  /** The names in natural order. */
  public static List<String> sortedNames(List<Node> roots) {
    List<String> names = new ArrayList<>();
    for (Node input : of(roots)) {
      names.add(input.name());
    }
    names.sort(new NaturalOrder());
    return names;
  }

  /** One node for each name, in order of first appearance. */
  public static List<Node> of(List<Node> roots) {
    List<Node> found = new ArrayList<>();
    Set<String> names = new HashSet<>();
    NodeNumbers visited = new NodeNumbers();
    ArrayDeque<Node> pending = new ArrayDeque<>();
    // The deque's own way to copy them links a lambda.
    for (Node root : roots) {
      pending.add(root);
    }
    for (long step = 0; !pending.isEmpty(); step++) {
      Interrupts.poll(step);
      Node node = pending.pop();
      if (node.isInput()) {
        if (names.add(node.name())) {
          found.add(node);
        }
      } else if (node.treeSize() <= Node.SMALL || visited.add(node)) {
        for (int i = node.arity() - 1; i >= 0; i--) {
          pending.push(node.operand(i));
        }
      }
    }
    return found;
  }
}
