package io.github.dualjit.kernel;

/**
 * What a partial that is zero at run time does to an infinite or NaN factor. The mode is fixed when
 * a kernel is compiled. A term that is zero by the structure of the formula is left out in both
 * modes.
 *
 * <p>This enum may gain constants.
 */
public enum NanMode {
  /**
   * The default. A zero partial contributes exactly zero, so {@code sqrt(x^2 + y^2)} has the
   * gradient (0, 0) at the origin. A zero derivative is always {@code +0.0}.
   */
  MASKED,

  /** IEEE arithmetic: zero times infinity is NaN, and a zero derivative has either sign. */
  UNMASKED
}
