package io.github.dualjit.jmh.rival;

import java.util.stream.Stream;

/** A hand-written dual number with 3 partials in fields. Each operation overwrites this one. */
final class Dual3 {
  private double value;
  private double d0;
  private double d1;
  private double d2;

  void set(double newValue, double[] partials) {
    value = newValue;
    d0 = partials[0];
    d1 = partials[1];
    d2 = partials[2];
  }

  void product(Dual3 x, Dual3 y) {
    double a = x.value;
    double b = y.value;
    value = a * b;
    d0 = x.d0 * b + y.d0 * a;
    d1 = x.d1 * b + y.d1 * a;
    d2 = x.d2 * b + y.d2 * a;
  }

  void quotient(Dual3 x, Dual3 y) {
    double inverse = 1 / y.value;
    double quotient = x.value / y.value;
    value = quotient;
    d0 = (x.d0 - quotient * y.d0) * inverse;
    d1 = (x.d1 - quotient * y.d1) * inverse;
    d2 = (x.d2 - quotient * y.d2) * inverse;
  }

  void scale(double a, Dual3 x) {
    value = a * x.value;
    d0 = a * x.d0;
    d1 = a * x.d1;
    d2 = a * x.d2;
  }

  void square(Dual3 x) {
    double twice = 2 * x.value;
    value = x.value * x.value;
    d0 = twice * x.d0;
    d1 = twice * x.d1;
    d2 = twice * x.d2;
  }

  static final class Rows implements HandDuals {
    private final Dual3[] xs;
    private final Dual3[] ys;
    private final Dual3[] results;

    Rows(int rows) {
      xs = zeros(rows);
      ys = zeros(rows);
      results = zeros(rows);
    }

    private static Dual3[] zeros(int rows) {
      return Stream.generate(Dual3::new).limit(rows).toArray(Dual3[]::new);
    }

    @Override
    public void setX(int row, double value, double[] partials) {
      xs[row].set(value, partials);
    }

    @Override
    public void setY(int row, double value, double[] partials) {
      ys[row].set(value, partials);
    }

    @Override
    public double apply(Operation operation, double a) {
      Dual3[] x = xs;
      Dual3[] y = ys;
      Dual3[] out = results;
      switch (operation) {
        case PRODUCT -> {
          for (int i = 0; i < out.length; i++) {
            out[i].product(x[i], y[i]);
          }
        }
        case QUOTIENT -> {
          for (int i = 0; i < out.length; i++) {
            out[i].quotient(x[i], y[i]);
          }
        }
        case SCALE -> {
          for (int i = 0; i < out.length; i++) {
            out[i].scale(a, x[i]);
          }
        }
        case SQUARE -> {
          for (int i = 0; i < out.length; i++) {
            out[i].square(x[i]);
          }
        }
      }
      return out[0].value;
    }

    @Override
    public double[] result(int row) {
      Dual3 r = results[row];
      return new double[] {r.value, r.d0, r.d1, r.d2};
    }
  }
}
