package io.github.dualjit.rounding;

/**
 * How a number between two values of a format chooses one of them.
 *
 * <p>A stochastic mode takes {@code n} random bits {@code r}. It scales the discarded fraction of a
 * step by {@code 2^n} and rounds that to an integer {@code d}; the magnitude goes up when {@code d
 * + r >= 2^n}. The four differ in how they round {@code d}.
 *
 * <p>This enum may gain constants.
 */
public enum RoundMode {
  /** The neighbour of smaller magnitude. */
  TOWARD_ZERO,

  /** The greater neighbour. */
  TOWARD_POSITIVE,

  /** The lesser neighbour. */
  TOWARD_NEGATIVE,

  /** The nearer neighbour; at a tie, the one of greater magnitude. */
  TIES_TO_AWAY,

  /** The nearer neighbour; at a tie, the one whose code is even. */
  TIES_TO_EVEN,

  /** Stochastic, with {@code d} rounded to nearest, ties to even. Unbiased. */
  STOCHASTIC,

  /** Stochastic, with {@code d} rounded to nearest, ties to odd. Unbiased. */
  STOCHASTIC_ODD,

  /** Stochastic, with {@code d} rounded to nearest, ties up. Biased away from zero. */
  STOCHASTIC_FAST,

  /** Stochastic, with {@code d} rounded down. Biased toward zero. */
  STOCHASTIC_FASTEST;

  /**
   * Tells whether rounding needs random bits.
   *
   * @return true for the stochastic modes
   */
  public boolean isStochastic() {
    return compareTo(STOCHASTIC) >= 0;
  }
}
