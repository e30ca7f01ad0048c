package io.github.dualjit.solver.newton;

import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianProductKernel;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.solver.descent.Box;
import io.github.dualjit.solver.descent.Landscape;
import io.github.dualjit.solver.shared.BoundModel;
import java.util.function.UnaryOperator;

/** The function to minimize. */
final class Objective implements Landscape {
  private final ValueKernel values;
  private final GradientKernel slopes;
  private final HessianProductKernel products;
  private final Box box;

  Objective(BoundModel model, Box box) {
    values = model.value();
    slopes = model.gradient();
    products = model.hessianTimesVector();
    this.box = box;
  }

  @Override
  public double value(double[] x) {
    return values.evaluate(x);
  }

  @Override
  public double value(double[] x, double[] gradient) {
    return slopes.evaluate(x, gradient);
  }

  /** Evaluates the first point of a descent. */
  Point start(double[] x) {
    Point rough = at(x, new double[x.length]);
    // The first probes had no units to go by.
    return rough.curvature instanceof ProbedCurvature ? at(x, rough.diagonal) : rough;
  }

  /** The Hessian's diagonal at a point nearby tells the variables' units. */
  Point at(double[] x, double[] nearbyDiagonal) {
    double[] gradient = new double[x.length];
    double height = slopes.evaluate(x, gradient);
    double[] unused = new double[x.length];
    UnaryOperator<double[]> hessianTimes =
        vector -> {
          double[] product = new double[x.length];
          products.evaluate(x, vector, unused, product);
          return product;
        };
    Curvature curvature =
        x.length <= NewtonModel.MOST_DENSE
            ? new StoredCurvature(x.length, hessianTimes)
            : new ProbedCurvature(hessianTimes, nearbyDiagonal);
    return new Point(x, height, gradient, curvature, box);
  }
}
