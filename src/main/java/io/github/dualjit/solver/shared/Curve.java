package io.github.dualjit.solver.shared;

import io.github.dualjit.expr.Variable;
import java.util.Arrays;
import java.util.List;

/** A function of one abscissa, whose other variables are the coefficients to fit. */
public final class Curve {
  private final Scalar function;
  private final List<Variable> coefficients;

  /** The abscissa may be a variable or a parameter. */
  public Curve(BoundModel model, String abscissa) {
    BoundModel arranged = model.withLastVariable(abscissa);
    function = new Scalar(arranged, "a curve");
    coefficients = arranged.model().variables().subList(0, function.dimension() - 1);
  }

  /** Computes the ordinate. */
  public double value(double x, double[] coefficients) {
    return function.value(point(x, coefficients));
  }

  /** Computes the partials by the coefficients, into a new array that a fitter keeps as a row. */
  public double[] gradient(double x, double[] coefficients) {
    return Arrays.copyOf(function.gradient(point(x, coefficients)), coefficients.length);
  }

  private double[] point(double x, double[] values) {
    BoundModel.requireLength("the curve's coefficients", values, coefficients);
    double[] point = Arrays.copyOf(values, values.length + 1);
    point[values.length] = x;
    return point;
  }
}
