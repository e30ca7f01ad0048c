package io.github.dualjit.compile;

import io.github.dualjit.math.Reals;
import io.github.dualjit.runtime.ArrayPool;
import io.github.dualjit.runtime.Evaluator;
import io.github.dualjit.runtime.Pool;
import io.github.dualjit.sparse.Colouring;

/** Computes a sparse matrix by a sweep over the whole model for each colour. It uses no masks. */
final class ColouredPasses implements Evaluator {
  private final Colouring colouring;
  private final Passes forward;
  private final Passes backward;
  private final int given;
  private final ArrayPool vectors;

  ColouredPasses(BoundSweeps sweeps, Colouring colouring) {
    this.colouring = colouring;
    boolean twice = sweeps.code.goal.second() != null;
    boolean goesBack = !twice && colouring.isBackward(colouring.count() - 1);
    forward = new Passes(sweeps, twice ? Sweep.CURVATURE : Sweep.TANGENT);
    backward = goesBack ? new Passes(sweeps, Sweep.ADJOINT) : forward;
    given = sweeps.code.goal.weighted() ? sweeps.outputs : 0;
    int longest = Math.max(sweeps.variables, twice ? 0 : sweeps.outputs);
    vectors =
        new ArrayPool(
            sweeps.single, given + longest, twice ? longest : sweeps.outputs, sweeps.variables);
  }

  @Override
  public double run(Object x, Object v, Object a, Object b, Object parameters) {
    Pool.Lease<Object[]> lease = vectors.lease();
    try {
      Object[] own = lease.item();
      Object seeds = own[0];
      Reals.clear(seeds);
      Reals.copy(v, 0, seeds, 0, given);
      double value =
          colouring.count() == 0 ? forward.once(x, seeds, a, own[1], parameters, false) : 0;
      for (int colour = 0; colour < colouring.count(); colour++) {
        boolean isBackward = colouring.isBackward(colour);
        Object line = own[isBackward ? 2 : 1];
        colouring.seed(colour, seeds, given, 1);
        value = (isBackward ? backward : forward).once(x, seeds, a, line, parameters, false);
        colouring.seed(colour, seeds, given, 0);
        colouring.recover(colour, line, b);
      }
      return value;
    } finally {
      lease.release();
    }
  }
}
