package io.github.dualjit.jmh.chart;

/** What a chart can show. Each has a shape as well as a colour, for readers who see fewer. */
public enum Series {
  OURS("DualJIT", "#0072b2", "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"),

  HAND("Java by hand", "#009e73", "m-4-4h8v8h-8z"),
  CASADI("CasADi's C", "#56b4e9", "m0 6 5.5-10h-11z"),
  INTERPRETER("our interpreter", "#e69f00", "m0-6 6 6-6 6-6-6z"),
  HIPPARCHUS("Hipparchus", "#cc79a7", "m0-6 5.5 10h-11z"),
  WALKER("tree walker", "#555555", "m-5-1.5h3.5v-3.5h3v3.5h3.5v3h-3.5v3.5h-3v-3.5h-3.5z");

  final String label;
  final String colour;

  /** The marker as a path, relative to its centre. */
  final String shape;

  Series(String label, String colour, String shape) {
    this.label = label;
    this.colour = colour;
    this.shape = shape;
  }
}
