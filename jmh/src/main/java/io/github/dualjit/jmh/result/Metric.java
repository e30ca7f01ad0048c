package io.github.dualjit.jmh.result;

/** The names of what is measured. */
public final class Metric {
  public static final String TIME = "ns";
  public static final String BYTES = "bytes";
  public static final String COLD_COMPILE = "cold-compile-ms";
  public static final String WARM_COMPILE = "warm-compile-ms";

  private Metric() {}

  /** Names the total time of the first calls, without compilation. */
  public static String firstCalls(int count) {
    return "first-" + count + "-ms";
  }
}
