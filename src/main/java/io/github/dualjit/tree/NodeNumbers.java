package io.github.dualjit.tree;

import java.util.ArrayList;
import java.util.List;

/**
 * Numbers nodes by identity, from 0. An {@code IdentityHashMap} would scatter a million references
 * over an old array, and the garbage collector would spend longer on those than the walk takes.
 */
public final class NodeNumbers {
  private final List<Node> nodes = new ArrayList<>();
  // A node's hash in the high half, and its number plus one in the low half.
  private long[] table = new long[16];

  public int size() {
    return nodes.size();
  }

  /** The node's number. A new node gets the former {@link #size()}. */
  @SuppressWarnings("ReferenceEquality") // equal nodes may be costly to compare
  public int numberOf(Node node) {
    int hash = System.identityHashCode(node);
    int slot = hash & (table.length - 1);
    for (; table[slot] != 0; slot = (slot + 1) & (table.length - 1)) {
      if (table[slot] >> 32 == hash && nodes.get((int) table[slot] - 1) == node) {
        return (int) table[slot] - 1;
      }
    }
    nodes.add(node);
    table[slot] = (long) hash << 32 | nodes.size();
    if (2 * nodes.size() > table.length) {
      grow();
    }
    return nodes.size() - 1;
  }

  /** Numbers a node, and returns whether it was new. */
  public boolean add(Node node) {
    int before = size();
    return numberOf(node) == before;
  }

  private void grow() {
    long[] old = table;
    table = new long[2 * old.length];
    for (long entry : old) {
      int slot = (int) (entry >> 32) & (table.length - 1);
      while (entry != 0 && table[slot] != 0) {
        slot = (slot + 1) & (table.length - 1);
      }
      table[slot] |= entry;
    }
  }
}
