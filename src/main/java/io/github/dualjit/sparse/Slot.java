package io.github.dualjit.sparse;

import io.github.dualjit.graph.IntList;

/** A member of a {@link Space}, as a body names it. Each is made once, by {@link Slots}. */
final class Slot implements Comparable<Slot> {
  final Space space;
  final int[] subscripts;

  /** A condition on whole numbers without which it is absent, or none. */
  final int guard;

  /** The node for its number. */
  final int number;

  /** Shared by the slots whose numbers differ by constants, which their shifts give. */
  final int family;

  final long shift;

  /** The leaf that stands for it while a body is differentiated. */
  final int symbol;

  Slot(Space space, int[] subscripts, int guard, int number, int family, long shift, int symbol) {
    this.space = space;
    this.subscripts = subscripts;
    this.guard = guard;
    this.number = number;
    this.family = family;
    this.shift = shift;
    this.symbol = symbol;
  }

  boolean isVertex() {
    return space.kind == Space.Kind.VERTICES;
  }

  /** The nodes that say which member it is, and whether it is present. */
  int[] nodes() {
    return IntList.joined(subscripts, new int[] {guard});
  }

  /** An order in which neighbours in the point are neighbours. */
  @Override
  public int compareTo(Slot other) {
    int order = Integer.compare(space.rank, other.space.rank);
    order = order != 0 ? order : Integer.compare(family, other.family);
    order = order != 0 ? order : Long.compare(shift, other.shift);
    return order != 0 ? order : Integer.compare(guard, other.guard);
  }
}
