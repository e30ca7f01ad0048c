package io.github.dualjit.cli.newton;

import io.github.dualjit.Jit;
import io.github.dualjit.binding.Models;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.HessianProductKernel;
import io.github.dualjit.kernel.ValueKernel;
import java.util.function.UnaryOperator;

/** The function to minimize, with the kernels that suit its model. */
public abstract class Objective {
  final ValueKernel value;

  private Objective(ValueKernel value) {
    this.value = value;
  }

  /** A sparse Hessian would write loops out, so a model that has them uses products instead. */
  public static Objective of(Jit jit, Model model, double[] parameters) {
    ValueKernel value = jit.value(model).withParameters(parameters);
    return Models.binding(model).script() == null
        ? new Sparse(value, jit.sparseHessian(model).withParameters(parameters))
        : new ByProducts(
            value,
            jit.gradient(model).withParameters(parameters),
            jit.hessianTimesVector(model).withParameters(parameters));
  }

  /** Evaluates the first point of a descent. */
  public final Point start(double[] x) {
    Point rough = at(x, new double[x.length]);
    // The first probes had no units to go by.
    return rough.curvature instanceof ProbedCurvature ? at(x, rough.diagonal) : rough;
  }

  /** The Hessian's diagonal at a point nearby tells the variables' units. */
  abstract Point at(double[] x, double[] nearbyDiagonal);

  abstract double[] gradient(double[] x);

  private static final class Sparse extends Objective {
    private final HessianKernel kernel;
    private final int[] rows;
    private final int[] columns;

    Sparse(ValueKernel value, HessianKernel kernel) {
      super(value);
      this.kernel = kernel;
      rows = kernel.layout().rowIndices();
      columns = kernel.layout().columnIndices();
    }

    @Override
    Point at(double[] x, double[] nearbyDiagonal) {
      double[] gradient = new double[x.length];
      double[] entries = new double[rows.length];
      double height = kernel.evaluate(x, gradient, entries);
      return new Point(x, height, gradient, new StoredCurvature(x.length, rows, columns, entries));
    }

    @Override
    double[] gradient(double[] x) {
      double[] gradient = new double[x.length];
      kernel.evaluate(x, gradient, new double[rows.length]);
      return gradient;
    }
  }

  private static final class ByProducts extends Objective {
    private final GradientKernel slopes;
    private final HessianProductKernel products;

    ByProducts(ValueKernel value, GradientKernel slopes, HessianProductKernel products) {
      super(value);
      this.slopes = slopes;
      this.products = products;
    }

    @Override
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
      return new Point(
          x,
          height,
          gradient,
          x.length <= Subproblem.MOST_DENSE
              ? StoredCurvature.ofProducts(x.length, hessianTimes)
              : new ProbedCurvature(hessianTimes, nearbyDiagonal));
    }

    @Override
    double[] gradient(double[] x) {
      double[] gradient = new double[x.length];
      slopes.evaluate(x, gradient);
      return gradient;
    }
  }
}
