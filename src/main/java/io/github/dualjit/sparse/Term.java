package io.github.dualjit.sparse;

/**
 * A local derivative: of the row's slot by the column's, or a second one by both.
 *
 * @param guard the condition under which it is present, or none
 */
record Term(Slot row, Slot column, int guard, int node) implements Comparable<Term> {
  @Override
  public int compareTo(Term other) {
    int order = Integer.compare(guard, other.guard);
    order = order != 0 ? order : row.compareTo(other.row);
    return order != 0 ? order : column.compareTo(other.column);
  }
}
