package io.github.dualjit.syntax;

import io.github.dualjit.tree.Caps;

/** Keeps a text's count of nodes and of its ranges' terms within the limits. */
final class Tally {
  private final SourceText source;
  private final Caps caps;
  private long terms;
  private long nodes;

  Tally(SourceText source, Caps caps) {
    this.source = source;
    this.caps = caps;
  }

  long terms() {
    return terms;
  }

  long nodes() {
    return nodes;
  }

  void countNodes(long count, int offset) {
    nodes += count;
    if (nodes > caps.nodes()) {
      throw source.pastLimit(offset, "the formula has too many nodes", "nodes", caps.nodes());
    }
  }

  void countTerms(long count, int offset) {
    terms += count;
    if (terms > caps.rangeTerms()) {
      throw source.pastLimit(
          offset,
          "the ranges expand to " + terms + " terms or more",
          "rangeTerms",
          caps.rangeTerms());
    }
  }
}
