package io.github.dualjit.solver.squares;

import io.github.dualjit.solver.descent.Inverse;
import io.github.dualjit.solver.descent.Subproblem;

/** Some scaled columns of a Jacobian, ready to be solved with. The inverse is that of J'J. */
interface Factored extends Subproblem, Inverse {
  /** Whether the rank is above this one by far more than rounding could explain. */
  boolean clearlyExceeds(int otherRank);

  /** Whether some direction is determined, but only faintly. */
  boolean hasFaintDirection();

  /** A direction that changes the residuals little. */
  double[] softestDirection();
}
