package io.github.dualjit.solver.newton;

import io.github.dualjit.solver.algebra.Vectors;
import io.github.dualjit.solver.descent.BoundedSteps;
import io.github.dualjit.solver.descent.Box;
import io.github.dualjit.solver.descent.Monitor;
import io.github.dualjit.solver.descent.Quadratic;
import io.github.dualjit.solver.descent.Subproblem;
import java.util.function.UnaryOperator;

/** The quadratic model at a point, and the steps that it proposes. */
final class NewtonModel implements Quadratic {
  /** Beyond this many variables, an eigendecomposition for each step is too slow. */
  static final int MOST_DENSE = 120;

  private static final double FINE = 1e-8;

  /** Enough for conjugate gradients while it is still open which bounds hold. */
  private static final double ROUGH = 1e-2;

  final BoundedSteps steps;
  private final Point point;
  private final double[] scales;
  private final Monitor monitor;
  private final CurvedSubproblem first;

  NewtonModel(Point point, double[] scales, Box box, Monitor monitor, boolean boundsHaveSettled) {
    this.point = point;
    this.scales = scales;
    this.monitor = monitor;
    first = subproblem(point.gradient, point.free, boundsHaveSettled ? FINE : ROUGH);
    steps = new BoundedSteps(point.x, box, this, point.free, scales, first);
  }

  @Override
  public double predictedFall(double[] step) {
    return point.predictedFall(step);
  }

  @Override
  public Subproblem onward(double[] offset, int[] free, double[] scales) {
    return subproblem(Vectors.along(point.gradient, 1, point.curvature.times(offset)), free, ROUGH);
  }

  private CurvedSubproblem subproblem(double[] gradient, int[] free, double tolerance) {
    double[] own = Vectors.gather(scales, free);
    double[] slopes = Vectors.over(Vectors.gather(gradient, free), own);
    if (scales.length <= MOST_DENSE && free.length > 0) {
      double reach = Vectors.norm(Vectors.times(Vectors.gather(point.x, free), own));
      return new EigenSubproblem(point.curvature.matrix(free), own, slopes, reach);
    }
    UnaryOperator<double[]> hessianTimes =
        vector -> {
          monitor.check();
          double[] whole = Vectors.scatter(Vectors.over(vector, own), free, scales.length);
          return Vectors.over(Vectors.gather(point.curvature.times(whole), free), own);
        };
    return new TruncatedCg(hessianTimes, slopes, tolerance);
  }

  /** How many directions have no curvature that rounding leaves visible, as far as is known. */
  int flatDirections() {
    return first instanceof EigenSubproblem eigen ? eigen.flatCount() : 0;
  }

  /** The same, if those may only seem flat; otherwise 0. */
  int hiddenDirections() {
    return first instanceof EigenSubproblem eigen && eigen.fadesIntoRounding()
        ? eigen.flatCount()
        : 0;
  }

  boolean curvesDown() {
    return first.curvesDown();
  }

  double[] softestDirection() {
    return Vectors.over(
        Vectors.scatter(first.softestDirection(), point.free, scales.length), scales);
  }
}
