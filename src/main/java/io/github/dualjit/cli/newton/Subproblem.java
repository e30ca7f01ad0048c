package io.github.dualjit.cli.newton;

import org.hipparchus.exception.MathIllegalStateException;

/**
 * Minimizes the quadratic model at a point within a ball. Its vectors are scaled: each variable is
 * multiplied by its scale, which leaves the Hessian's diagonal at most 1.
 */
interface Subproblem {
  /** Beyond this many variables, an eigendecomposition for each step is too slow. */
  int MOST_DENSE = 120;

  /** Scaled curvature below this is a true way down, and not rounding. */
  double DOWNWARD = -1e-8;

  static Subproblem at(Point point, double[] scales) {
    if (scales.length > MOST_DENSE) {
      return new TruncatedCg(point, scales);
    }
    try {
      return new EigenSubproblem(point, scales);
    } catch (MathIllegalStateException noConvergence) {
      return new TruncatedCg(point, scales);
    }
  }

  double[] step(double radius);

  boolean curvesDown();

  /** A unit vector along which the curvature is least, as far as is known. */
  double[] softestDirection();
}
