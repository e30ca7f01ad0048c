package io.github.dualjit.solver.squares;

import io.github.dualjit.solver.algebra.Vectors;
import io.github.dualjit.solver.descent.Box;
import io.github.dualjit.solver.descent.Inverse;
import io.github.dualjit.solver.descent.Landscape;

/** The sum of squares, or of losses, as a function of the variables. */
record Cost(Residuals residuals, Weighting weighting, Box box) implements Landscape {
  @Override
  public double value(double[] x) {
    return weighting.cost(residuals.values(x), residuals.count());
  }

  @Override
  public double value(double[] x, double[] gradient) {
    Jacobian jacobian = at(x).jacobian;
    System.arraycopy(jacobian.gradient, 0, gradient, 0, gradient.length);
    return jacobian.cost;
  }

  /** A slope that is infinite on a bound, as that of a root at zero, is taken from just inside. */
  Iterate at(double[] x) {
    Jacobian jacobian = residuals.linearize(x, weighting);
    if (!jacobian.isFinite() && Double.isFinite(jacobian.cost) && box.inner(x).length < x.length) {
      jacobian = residuals.linearize(box.justInside(x), weighting);
    }
    return new Iterate(x, jacobian, box);
  }

  /** The inverse of J'J in some variables, with the curvature of the loss. */
  Inverse inverse(double[] x, int[] variables) {
    Jacobian jacobian = new Cost(residuals, weighting.forErrors(), box).at(x).jacobian;
    Factored factored = jacobian.factorEvenly(variables);
    double[] scales = Vectors.gather(jacobian.evenScales(), variables);
    return new Inverse() {
      @Override
      public double[] column(int place) {
        return Vectors.scaled(1 / scales[place], Vectors.over(factored.column(place), scales));
      }

      @Override
      public int rank() {
        return factored.rank();
      }
    };
  }
}
