package io.github.dualjit.sparse;

/**
 * A place in a body at which local derivatives leave it, each time that it runs.
 *
 * @param guard the condition under which they are present, or none
 * @param nodes their values. There are several only for neighbouring entries of one row
 * @param base the node for where its first run stands: in the table of places for entries, and
 *     otherwise among the cells
 * @param stride how far each next run stands from it
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Site(
    Role role, Body body, Lookup row, Lookup column, int guard, int[] nodes, int base, int stride) {
  enum Role {
    /** They go straight to the matrix. */
    ENTRIES,
    /** A first derivative of a vertex or by one, which goes to a cell. */
    SLOPE,
    /** A second derivative by a vertex and another slot, which goes to a cell. */
    CURVATURE
  }

  /**
   * Where binding finds a slot's number.
   *
   * @param base the node for where, among the recorded numbers, those of the body's runs begin
   * @param shift what is to be added to each
   */
  record Lookup(Slot slot, int base, long shift) {}
}
