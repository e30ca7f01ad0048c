package io.github.dualjit.kernel;

/**
 * The order in which derivatives are accumulated. Strategies differ in speed and by rounding; under
 * {@link NanMode#UNMASKED} they may also differ where a derivative is not finite.
 *
 * <p>This enum may gain constants.
 */
public enum Strategy {
  /** The default: the compiler chooses for each model. */
  AUTO,

  /** From the variables to the outputs, which suits few variables. */
  FORWARD,

  /** From the outputs to the variables, which suits few outputs. */
  REVERSE
}
