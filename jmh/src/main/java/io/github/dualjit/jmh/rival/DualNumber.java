package io.github.dualjit.jmh.rival;

/** The textbook dual number: an immutable value with dense partials, and perhaps second ones. */
public final class DualNumber {
  private static final double[] NONE = {};

  private final double value;
  private final double[] first;
  private final double[] second;

  private DualNumber(double value, double[] first, double[] second) {
    this.value = value;
    this.first = first;
    this.second = second;
  }

  /** Returns a constant among {@code n} variables. */
  public static DualNumber constant(double value, int n, boolean secondOrder) {
    return new DualNumber(value, new double[n], secondOrder ? new double[n * n] : NONE);
  }

  /** Returns variable {@code index} of {@code n}. */
  public static DualNumber variable(double value, int index, int n, boolean secondOrder) {
    DualNumber result = constant(value, n, secondOrder);
    result.first[index] = 1;
    return result;
  }

  public double value() {
    return value;
  }

  public double partial(int i) {
    return first[i];
  }

  public void copyPartials(double[] out, int offset) {
    System.arraycopy(first, 0, out, offset, first.length);
  }

  public void copySecondPartials(double[] out) {
    System.arraycopy(second, 0, out, 0, second.length);
  }

  DualNumber plus(DualNumber other) {
    return linear(value + other.value, 1, other, 1);
  }

  DualNumber minus(DualNumber other) {
    return linear(value - other.value, 1, other, -1);
  }

  DualNumber times(DualNumber other) {
    DualNumber result = linear(value * other.value, other.value, other, value);
    result.addOuterProduct(1, first, other.first);
    result.addOuterProduct(1, other.first, first);
    return result;
  }

  DualNumber div(DualNumber other) {
    double inverse = 1 / other.value;
    double quotient = value * inverse;
    DualNumber result = linear(quotient, inverse, other, -quotient * inverse);
    result.addOuterProduct(-inverse, result.first, other.first);
    result.addOuterProduct(-inverse, other.first, result.first);
    return result;
  }

  DualNumber negate() {
    return chain(-value, -1, 0);
  }

  DualNumber square() {
    return chain(value * value, 2 * value, 2);
  }

  DualNumber pow(DualNumber exponent) {
    return log().times(exponent).exp();
  }

  DualNumber sqrt() {
    double root = Math.sqrt(value);
    return chain(root, 0.5 / root, -0.25 / (root * value));
  }

  DualNumber exp() {
    double exp = Math.exp(value);
    return chain(exp, exp, exp);
  }

  DualNumber log() {
    return chain(Math.log(value), 1 / value, -1 / (value * value));
  }

  DualNumber sin() {
    double sin = Math.sin(value);
    return chain(sin, Math.cos(value), -sin);
  }

  DualNumber cos() {
    double cos = Math.cos(value);
    return chain(cos, -Math.sin(value), -cos);
  }

  DualNumber softplus() {
    double exp = Math.exp(value);
    double slope = exp / (1 + exp);
    return chain(Math.log(1 + exp), slope, slope * (1 - slope));
  }

  private DualNumber chain(double result, double slope, double curvature) {
    DualNumber out = new DualNumber(result, scale(slope, first), scale(slope, second));
    out.addOuterProduct(curvature, first, first);
    return out;
  }

  private DualNumber linear(double result, double a, DualNumber other, double b) {
    return new DualNumber(result, mix(a, first, b, other.first), mix(a, second, b, other.second));
  }

  private void addOuterProduct(double factor, double[] left, double[] right) {
    if (second.length == 0) {
      return;
    }
    for (int i = 0; i < left.length; i++) {
      for (int j = 0; j < right.length; j++) {
        second[i * right.length + j] += factor * left[i] * right[j];
      }
    }
  }

  private static double[] scale(double a, double[] x) {
    double[] out = x.length == 0 ? NONE : new double[x.length];
    for (int i = 0; i < x.length; i++) {
      out[i] = a * x[i];
    }
    return out;
  }

  private static double[] mix(double a, double[] x, double b, double[] y) {
    double[] out = x.length == 0 ? NONE : new double[x.length];
    for (int i = 0; i < x.length; i++) {
      out[i] = a * x[i] + b * y[i];
    }
    return out;
  }
}
