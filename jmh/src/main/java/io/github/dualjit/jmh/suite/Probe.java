package io.github.dualjit.jmh.suite;

import io.github.dualjit.jmh.result.Configuration;
import java.util.Map;

/** A way to measure a configuration once, in a fresh JVM. */
interface Probe {
  /** Returns the numbers by their {@link Metric}. */
  Map<String, Double> measure(Configuration configuration, boolean firstRound) throws Exception;

  /** Guesses how long that takes, for the progress line. */
  double seconds();
}
