package io.github.dualjit.rounding.bits;

/**
 * A mode as numbers: what to add to a fraction so that it carries into the whole part exactly when
 * the mode rounds up. Fractions are fixed-point, with {@link #FRACTION_BITS} bits.
 *
 * @param positive what to add for a positive number
 * @param negative what to add for a negative number
 * @param tieBit 1 if a tie depends on parity, else 0
 * @param tieFlip 0 if a tie leaves an odd whole part, 1 if it leaves an even one
 */
public record Carry(long positive, long negative, long tieBit, long tieFlip) {
  static final int FRACTION_BITS = 62;

  private static final long ALMOST_ONE = (1L << FRACTION_BITS) - 1;
  private static final long HALF = 1L << (FRACTION_BITS - 1);

  static final Carry TIES_TO_EVEN = new Carry(HALF - 1, HALF - 1, 1, 0);

  /** The carry of the mode with this name. That of a stochastic mode rounds the scaled fraction. */
  static Carry of(String mode) {
    return switch (mode) {
      case "TOWARD_ZERO", "STOCHASTIC_FASTEST" -> new Carry(0, 0, 0, 0);
      case "TOWARD_POSITIVE" -> new Carry(ALMOST_ONE, 0, 0, 0);
      case "TOWARD_NEGATIVE" -> new Carry(0, ALMOST_ONE, 0, 0);
      case "TIES_TO_AWAY", "STOCHASTIC_FAST" -> new Carry(HALF, HALF, 0, 0);
      case "TIES_TO_EVEN", "STOCHASTIC" -> TIES_TO_EVEN;
      case "STOCHASTIC_ODD" -> new Carry(HALF - 1, HALF - 1, 1, 1);
      default -> throw new IllegalArgumentException("no rounding mode is named " + mode);
    };
  }

  /**
   * What to add to a fraction of {@code width} bits, at least one.
   *
   * @param sign negative for a negative number
   * @param whole any number with the parity of the whole part
   */
  long addend(long sign, long whole, int width) {
    long offset = positive + ((negative - positive) & (sign >> 63));
    return (offset >>> (FRACTION_BITS - width)) + ((whole ^ tieFlip) & tieBit);
  }
}
