package io.github.dualjit.derive;

import io.github.dualjit.graph.IntList;

/**
 * A sparse matrix of graph nodes, filled row by row with ascending columns. A structural zero is an
 * absent entry.
 */
public final class Matrix {
  private final IntList rowPointers = new IntList();
  private final IntList columns = new IntList();
  private final IntList nodes = new IntList();

  public Matrix() {
    rowPointers.add(0);
  }

  void add(int column, int node) {
    columns.add(column);
    nodes.add(node);
  }

  void endRow() {
    rowPointers.add(nodes.size());
  }

  public int rows() {
    return rowPointers.size() - 1;
  }

  public int size() {
    return nodes.size();
  }

  /** The first entry of a row. */
  public int start(int row) {
    return rowPointers.get(row);
  }

  public int end(int row) {
    return rowPointers.get(row + 1);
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

  /** Where the entries of the finished matrix stand. */
  public Pattern pattern(int columnCount) {
    return new Pattern(columnCount, rowPointers.toArray(), columns.toArray());
  }
}
