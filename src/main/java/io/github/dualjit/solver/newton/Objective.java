package io.github.dualjit.solver.newton;

import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianProductKernel;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.solver.descent.Box;
import io.github.dualjit.solver.descent.Landscape;
import io.github.dualjit.solver.shared.BoundModel;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** The function to minimize. */
public final class Objective {
  final Landscape landscape;
  final Box box;
  private final BinaryOperator<double[]> products;

  /** The products are of the Hessian at a point with a vector. */
  public Objective(Landscape landscape, BinaryOperator<double[]> products, Box box) {
    this.landscape = landscape;
    this.products = products;
    this.box = box;
  }

  public static Objective of(BoundModel model, Box box) {
    model.requireOneOutput("minimize");
    HessianProductKernel kernel = model.hessianTimesVector();
    double[] unused = new double[box.size()];
    BinaryOperator<double[]> products =
        (x, vector) -> {
          double[] product = new double[x.length];
          kernel.evaluate(x, vector, unused, product);
          return product;
        };
    return new Objective(new Compiled(model.value(), model.gradient()), products, box);
  }

  private record Compiled(ValueKernel values, GradientKernel slopes) implements Landscape {
    @Override
    public double value(double[] x) {
      return values.evaluate(x);
    }

    @Override
    public double value(double[] x, double[] gradient) {
      return slopes.evaluate(x, gradient);
    }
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
    double height = landscape.value(x, gradient);
    UnaryOperator<double[]> hessianTimes = vector -> products.apply(x, vector);
    Curvature curvature =
        x.length <= NewtonModel.MOST_DENSE
            ? new StoredCurvature(x.length, hessianTimes)
            : new ProbedCurvature(hessianTimes, nearbyDiagonal);
    return new Point(x, height, gradient, curvature, box);
  }
}
