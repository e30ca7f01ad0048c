package io.github.dualjit.schedule;

import io.github.dualjit.graph.Graph;
import io.github.dualjit.graph.IntList;
import io.github.dualjit.graph.Port;
import io.github.dualjit.op.Ops;

/** Separates what differs from row to row of a batch from what is computed once for each call. */
final class Rows {
  private static final int BLOCK_BYTES = 2048;

  /** A row with more operations than this gets short blocks, to bound its scratch memory. */
  private static final int LARGEST_ORDINARY_ROW = 20_000;

  private static final int SHORT_BLOCK = 32;

  /** The outputs wanted at every row, and then the check if there is one. */
  final int[] results;

  private final Families families;
  private final IntList hoisted = new IntList();
  private int perRowNodes;

  /** Makes a family of each node, among those in {@code order}, that depends on a column. */
  Rows(Graph graph, Families families, IntList order, int[] results) {
    this.families = families;
    this.results = results;
    for (int i = 0; i < order.size(); i++) {
      int node = order.get(i);
      boolean perRow = graph.op(node).equals(Ops.INPUT) && graph.port(node) == Port.COLUMN;
      int[] operands = graph.operands(node);
      for (int operand : operands) {
        perRow |= families.of(operand) != null;
      }
      if (perRow) {
        families.addRow(node);
        perRowNodes++;
        hoist(operands);
      }
    }
    hoist(results);
  }

  private void hoist(int[] nodes) {
    for (int node : nodes) {
      if (families.of(node) == null) {
        hoisted.add(node);
      }
    }
  }

  /** What the rows read that is the same for all of them. */
  int[] hoisted() {
    return hoisted.toArray();
  }

  int blockRows(boolean single) {
    return perRowNodes > LARGEST_ORDINARY_ROW
        ? SHORT_BLOCK
        : BLOCK_BYTES / (single ? Float.BYTES : Double.BYTES);
  }
}
