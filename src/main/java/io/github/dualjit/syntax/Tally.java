package io.github.dualjit.syntax;

import io.github.dualjit.tree.Caps;
import org.jspecify.annotations.Nullable;

/** Keeps a text's count of nodes and of its ranges' terms within the limits. */
final class Tally {
  /** Ranges are written out up to this many nodes before the rest of the text is counted. */
  private static final int MOST_UNSURVEYED = 200_000;

  private final SourceText source;
  private final Caps caps;
  private long terms;
  private long nodes;
  private long writtenOut;
  private @Nullable PlainReader reader;

  /** Whether the text is read only to be counted, so that no range need be written out. */
  boolean isSurvey;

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

  boolean isPastLimit() {
    return nodes > caps.nodes() || terms > caps.rangeTerms();
  }

  void surveyWith(PlainReader surveyor) {
    reader = surveyor;
  }

  /** Keeps many short ranges from filling the heap on their way past a limit. */
  void beforeWritingOut(long count) {
    writtenOut += count;
    PlainReader surveyor = reader;
    if (surveyor != null && writtenOut > Math.max(MOST_UNSURVEYED, source.text.length())) {
      reader = null;
      surveyor.survey();
    }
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
