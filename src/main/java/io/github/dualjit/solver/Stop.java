package io.github.dualjit.solver;

/** Why a {@link Solver} stopped. Later versions may add reasons, so ask {@link #converged}. */
public enum Stop {
  /** At a smooth local minimum, which may lie on bounds. */
  MINIMUM(
      "the gradient is zero to rounding or points out of the bounds, and nothing nearby is lower"),

  /** At a local minimum where the gradient jumps, as that of {@code abs(x)} does at 0. */
  KINK("this is a kink, and the value rises on every side of it"),

  /** The residuals are zero, up to rounding. */
  EXACT("the model meets the data to rounding error"),

  /** The iterations ran out. */
  ITERATION_LIMIT("the iteration limit was reached"),

  /** The thread was interrupted, or the progress callback said to stop. */
  INTERRUPTED("the search was interrupted"),

  /** The value falls without limit. */
  UNBOUNDED("the value falls without limit, so the formula seems unbounded below"),

  /** The value levels off as some variables grow without limit. */
  RUNAWAY("the value keeps falling as the variables run away, so there may be no minimum"),

  /** No step helps, yet the point is not shown to be a minimum. */
  STALLED(
      "no step lowers the value, yet this is no minimum that can be confirmed; it may be a pole, a jump, the edge of the model's domain, or a slope too gentle to follow"),

  /** In least squares, some variable has no effect at the point. */
  PLATEAU("a variable has no effect on the model here"),

  /** In least squares, variables that differ elsewhere act alike at the point. */
  DEGENERATE("some variables cannot be told apart here, though they can elsewhere"),

  /** Rounding in terms that cancel is too large to tell where the minimum is. */
  ILL_CONDITIONED("the model's terms cancel so nearly that rounding hides the minimum");

  private final String reason;

  Stop(String reason) {
    this.reason = reason;
  }

  /**
   * Tells success from failure.
   *
   * @return whether the point is a local minimum to working precision
   */
  public boolean converged() {
    return this == MINIMUM || this == KINK || this == EXACT;
  }

  /**
   * Puts it in words.
   *
   * @return a clause for people to read, whose wording may change
   */
  public String reason() {
    return reason;
  }
}
