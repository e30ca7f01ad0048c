package io.github.dualjit.sparse;

import io.github.dualjit.graph.IntList;
import io.github.dualjit.tree.Interrupts;
import org.jspecify.annotations.Nullable;

/**
 * Collects the variables that a row depends on. Keeping them for every node would be quadratic for
 * a long recurrence with one output, and searching from every row for one with few variables. So
 * small sets are kept, and what counts as small grows if the searches get long.
 */
final class ColumnSets {
  private static final int FIRST_LARGEST = 32;

  /** The edges that a search may follow for each variable that it finds. */
  private static final int EDGES_FOR_EACH_FOUND = 8;

  /** The members of the open set, in no order. */
  final IntList members = new IntList();

  private final Dependences graph;
  private final Adjacency edges;
  private final int[] @Nullable [] kept;
  private final int[] stamps;
  private final IntList pending = new IntList();
  private int stamp;
  private int largest = FIRST_LARGEST;
  private long unpaid;

  ColumnSets(Dependences graph) {
    this.graph = graph;
    edges = graph.edges;
    int nodes = graph.order.length == 0 ? graph.variables : edges.nodes();
    kept = new int[graph.order.length == 0 ? 0 : nodes][];
    stamps = new int[nodes];
    keepSmallSets();
  }

  /** Opens a set with the variables that a row has through vertices. */
  void open(int row) {
    if (unpaid > (long) largest * edges.targets.length) {
      largest *= 4;
      keepSmallSets();
    }
    search(graph.firstRow + row);
    unpaid -= (long) EDGES_FOR_EACH_FOUND * members.size();
  }

  void add(int variable) {
    if (stamps[variable] != stamp) {
      stamps[variable] = stamp;
      members.add(variable);
    }
  }

  boolean has(int variable) {
    return stamps[variable] == stamp;
  }

  private void search(int root) {
    stamp++;
    members.truncate(0);
    pending.add(root);
    while (!pending.isEmpty()) {
      int node = pending.removeLast();
      unpaid += edges.degree(node);
      for (int edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++) {
        int next = edges.targets[edge];
        if (next < graph.variables) {
          add(next);
        } else if (stamps[next] != stamp) {
          stamps[next] = stamp;
          enter(next);
        }
      }
    }
  }

  private void enter(int node) {
    int[] set = kept[node];
    if (set == null) {
      pending.add(node);
    } else {
      for (int variable : set) {
        add(variable);
      }
    }
  }

  private void keepSmallSets() {
    for (int i = 0; i < graph.order.length; i++) {
      Interrupts.poll(i);
      int node = graph.order[i];
      int[] widest = kept[node] != null || graph.isRow(node) ? null : widestOperand(node);
      if (widest != null) {
        search(node);
        if (members.size() <= largest) {
          kept[node] = members.size() == widest.length ? widest : members.toArray();
        }
      }
    }
    unpaid = 0;
  }

  /** Null unless the sets of all a node's operands are kept. */
  private int @Nullable [] widestOperand(int node) {
    int[] widest = {};
    for (int edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++) {
      int[] set = edges.targets[edge] < graph.variables ? widest : kept[edges.targets[edge]];
      if (set == null) {
        return null;
      }
      widest = set.length > widest.length ? set : widest;
    }
    return widest;
  }
}
