package io.github.dualjit.tree;

import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Structural equality in near-linear time, however differently the two sides share their nodes.
 * Pairs that have been compared are merged in a union-find, and never compared again.
 */
public final class Equality {
  private final IdentityHashMap<Node, Node> parents = new IdentityHashMap<>(4);

  private Equality() {}

  /** Whether the lists hold equal trees in the same order. */
  @SuppressWarnings("ReferenceEquality") // identity is the shortcut
  public static boolean holds(List<Node> left, List<Node> right) {
    if (left.size() != right.size()) {
      return false;
    }
    Equality classes = new Equality();
    ArrayDeque<Node> pairs = new ArrayDeque<>();
    for (int i = 0; i < left.size(); i++) {
      pairs.push(right.get(i));
      pairs.push(left.get(i));
    }
    while (!pairs.isEmpty()) {
      Node a = pairs.pop();
      Node b = pairs.pop();
      if (a == b) {
        continue;
      }
      if (!a.hasSameHead(b)) {
        return false;
      }
      if (a.treeSize() <= Node.SMALL || classes.merge(a, b)) {
        for (int i = 0; i < a.arity(); i++) {
          pairs.push(b.operand(i));
          pairs.push(a.operand(i));
        }
      }
    }
    return true;
  }

  /** Returns false if the two were merged already. */
  @SuppressWarnings("ReferenceEquality") // classes are sets of objects
  private boolean merge(Node a, Node b) {
    Node first = root(a);
    Node second = root(b);
    if (first == second) {
      return false;
    }
    parents.put(first, second);
    return true;
  }

  private Node root(Node start) {
    Node node = start;
    for (Node parent = parents.get(node); parent != null; parent = parents.get(node)) {
      Node grandparent = parents.get(parent);
      if (grandparent == null) {
        return parent;
      }
      parents.put(node, grandparent);
      node = grandparent;
    }
    return node;
  }
}
