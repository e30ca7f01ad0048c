package io.github.dualjit.cli.fit;

/** Why a fit stopped. */
enum Stop {
  MINIMUM(true, "no step lowers the sum of squares"),
  EXACT(true, "the model meets the data to rounding error"),
  ITERATIONS(
      false, "the iteration limit was reached; raise --max-iterations, or try another --start"),
  STALLED(
      false,
      "the steps shrank to nothing short of a smooth minimum, as on a plateau, at a kink or at the"
          + " edge of the model's domain; try another --start"),
  FLAT(false, "a parameter has no effect on the model here; try another --start"),
  DEGENERATE(
      false,
      "some parameters cannot be told apart here, though they can elsewhere; try another --start");

  final boolean converged;
  final String reason;

  Stop(boolean converged, String reason) {
    this.converged = converged;
    this.reason = reason;
  }
}
