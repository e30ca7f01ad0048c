package io.github.dualjit.jmh.report;

import io.github.dualjit.jmh.result.Estimate;

/** A measurement beside the bound that it should keep. */
record Target(Estimate measured, double bound, boolean isCeiling) {
  static Target atMost(Estimate measured, double bound) {
    return new Target(measured, bound, true);
  }

  static Target atLeast(Estimate measured, double bound) {
    return new Target(measured, bound, false);
  }

  boolean isMet() {
    return isCeiling ? measured.value() <= bound : measured.value() >= bound;
  }

  String measurement() {
    return Figures.withInterval(measured);
  }

  String verdict() {
    String outcome = !measured.isKnown() ? "not measured" : isMet() ? "met" : "**missed**";
    return (isCeiling ? "≤ " : "≥ ") + Figures.exact(bound) + " " + outcome;
  }
}
