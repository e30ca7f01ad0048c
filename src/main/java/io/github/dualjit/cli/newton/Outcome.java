package io.github.dualjit.cli.newton;

import java.util.List;

/**
 * Where a minimization ended, and why.
 *
 * @param flatVariables some or all of those that do not affect the value near the point
 */
public record Outcome(Point point, Stop stop, int iterations, List<Integer> flatVariables) {
  /** The ways to end. */
  public enum Stop {
    CONVERGED("the gradient is zero to rounding, and nothing nearby is lower"),
    UNBOUNDED("the value falls without limit, so the formula seems unbounded below"),
    RUNAWAY("the value keeps falling as the variables run away, so there may be no minimum"),
    STALLED(
        "no step lowers the value, yet this is not a smooth minimum; it may be a kink, a pole,"
            + " the edge of the domain, or a slope too gentle to follow"),
    OUT_OF_ITERATIONS("the limit on iterations was reached; --max-iterations raises it");

    public final String reason;

    Stop(String reason) {
      this.reason = reason;
    }
  }

  public boolean converged() {
    return stop == Stop.CONVERGED;
  }
}
