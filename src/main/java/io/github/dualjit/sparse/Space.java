package io.github.dualjit.sparse;

/**
 * A numbered set of things that have derivatives: an array of variables, the outputs, or vertices.
 * A vertex is an intermediate result whose variables only the data can tell, such as a sum.
 */
final class Space {
  enum Kind {
    VARIABLES,
    VERTICES,
    OUTPUTS
  }

  final Kind kind;

  /** Arrays of variables are ranked as they stand in the point. */
  final int rank;

  /** The node for the number of its first member. */
  final int offset;

  /** Nodes, of which only vertices need the first. */
  final int[] dimensions;

  Space(Kind kind, int rank, int offset, int[] dimensions) {
    this.kind = kind;
    this.rank = rank;
    this.offset = offset;
    this.dimensions = dimensions;
  }
}
