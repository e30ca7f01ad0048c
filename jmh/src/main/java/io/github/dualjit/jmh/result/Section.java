package io.github.dualjit.jmh.result;

/** The parts of the suite, each of which can be run alone. */
public enum Section {
  /** The structured models: from text, from code, with vectors, by hand and in the peers. */
  MODELS,
  /** Masked, unmasked and by hand, on the whole programs. */
  PROGRAMS,
  /** The interpreter, the tree walker and Hipparchus, on the same. */
  RIVALS,
  DUAL,
  /** Masked and by hand on a second JDK. */
  JDK,
  SCALE,
  STARTUP,
  THREADS,
  ROUNDING,
  FIT;

  /** The id in {@link #STARTUP} of a whole JVM that computes one gradient. */
  public static final String FIRST_GRADIENT = "first-gradient";
}
