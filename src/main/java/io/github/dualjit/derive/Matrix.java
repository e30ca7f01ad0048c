package io.github.dualjit.derive;

import io.github.dualjit.graph.IntList;

/**
 * A sparse matrix of graph nodes, filled row by row with ascending columns. A structural zero is an
 * absent entry.
 */
public final class Matrix {
  private final IntList rowEnds = new IntList();
  private final IntList columns = new IntList();
  private final IntList nodes = new IntList();

  void add(int column, int node) {
    columns.add(column);
    nodes.add(node);
  }

  void endRow() {
    rowEnds.add(nodes.size());
  }

  public int rows() {
    return rowEnds.size();
  }

  public int size() {
    return nodes.size();
  }

  /** The first entry of a row. */
  public int start(int row) {
    return row == 0 ? 0 : rowEnds.get(row - 1);
  }

  public int end(int row) {
    return rowEnds.get(row);
  }

  public int column(int entry) {
    return columns.get(entry);
  }

  public int node(int entry) {
    return nodes.get(entry);
  }

  void setNode(int entry, int node) {
    nodes.set(entry, node);
  }

  public int[] nodes() {
    return nodes.toArray();
  }
}
