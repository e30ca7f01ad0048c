package io.github.dualjit.solver.newton;

import io.github.dualjit.solver.descent.Subproblem;

/** A subproblem whose Hessian may curve down. Scaling leaves its diagonal at most 1. */
interface CurvedSubproblem extends Subproblem {
  /** Scaled curvature below this is a true way down, and not rounding. */
  double DOWNWARD = -1e-8;

  boolean curvesDown();

  /** A unit vector along which the curvature is least, as far as is known. */
  double[] softestDirection();
}
