package io.github.dualjit.solver.shared;

import java.util.Objects;

/** A function of one abscissa, whose other variables are the coefficients to fit. */
public final class Curve {
  private final Supplied abscissa;
  private final Scalar function;

  /** The abscissa may be a variable or a parameter. */
  public Curve(BoundModel model, String abscissa) {
    this.abscissa = new Supplied(model, Objects.requireNonNull(abscissa, "the name is null"));
    function = new Scalar(this.abscissa.model, "a curve");
  }

  /** Computes the ordinate. */
  public double value(double x, double[] coefficients) {
    return function.value(point(x, coefficients));
  }

  /** Computes the partials by the coefficients, into a new array that a fitter keeps as a row. */
  public double[] gradient(double x, double[] coefficients) {
    double[] partials = function.gradient(point(x, coefficients));
    double[] row = new double[coefficients.length];
    abscissa.copyOthers(partials, 0, row);
    return row;
  }

  private double[] point(double x, double[] coefficients) {
    return abscissa.point(x, coefficients, "the curve's coefficients");
  }
}
