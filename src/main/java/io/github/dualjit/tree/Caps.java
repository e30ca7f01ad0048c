package io.github.dualjit.tree;

/** The limits on a model's work, for the packages below the one that exports them. */
public record Caps(
    int textLength,
    int nesting,
    int rangeTerms,
    int nodes,
    long steps,
    long memory,
    int iterations,
    long tape) {
  public static final Caps STANDARD =
      new Caps(
          100_000_000,
          1_000_000,
          10_000_000,
          50_000_000,
          4_000_000_000L,
          16L << 30,
          10_000_000,
          256L << 20);

  /** Of a compiler's limit and a model's, the one that is not the standard, or else the lower. */
  public static long chosen(long first, long second, long standard) {
    return first == standard ? second : second == standard ? first : Math.min(first, second);
  }

  /** Whether no limit here is lower than the other's. */
  public boolean admitsAllOf(Caps other) {
    return textLength >= other.textLength
        && nesting >= other.nesting
        && rangeTerms >= other.rangeTerms
        && nodes >= other.nodes
        && steps >= other.steps
        && memory >= other.memory;
  }
}
