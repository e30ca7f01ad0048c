package io.github.dualjit.jmh.rival;

import java.util.stream.Stream;

/** A hand-written dual number with 8 partials in fields. Each operation overwrites this one. */
final class Dual8 {
  private double value;
  private double d0;
  private double d1;
  private double d2;
  private double d3;
  private double d4;
  private double d5;
  private double d6;
  private double d7;

  void set(double newValue, double[] partials) {
    value = newValue;
    d0 = partials[0];
    d1 = partials[1];
    d2 = partials[2];
    d3 = partials[3];
    d4 = partials[4];
    d5 = partials[5];
    d6 = partials[6];
    d7 = partials[7];
  }

  void product(Dual8 x, Dual8 y) {
    double a = x.value;
    double b = y.value;
    value = a * b;
    d0 = x.d0 * b + y.d0 * a;
    d1 = x.d1 * b + y.d1 * a;
    d2 = x.d2 * b + y.d2 * a;
    d3 = x.d3 * b + y.d3 * a;
    d4 = x.d4 * b + y.d4 * a;
    d5 = x.d5 * b + y.d5 * a;
    d6 = x.d6 * b + y.d6 * a;
    d7 = x.d7 * b + y.d7 * a;
  }

  void quotient(Dual8 x, Dual8 y) {
    double inverse = 1 / y.value;
    double quotient = x.value / y.value;
    value = quotient;
    d0 = (x.d0 - quotient * y.d0) * inverse;
    d1 = (x.d1 - quotient * y.d1) * inverse;
    d2 = (x.d2 - quotient * y.d2) * inverse;
    d3 = (x.d3 - quotient * y.d3) * inverse;
    d4 = (x.d4 - quotient * y.d4) * inverse;
    d5 = (x.d5 - quotient * y.d5) * inverse;
    d6 = (x.d6 - quotient * y.d6) * inverse;
    d7 = (x.d7 - quotient * y.d7) * inverse;
  }

  void scale(double a, Dual8 x) {
    value = a * x.value;
    d0 = a * x.d0;
    d1 = a * x.d1;
    d2 = a * x.d2;
    d3 = a * x.d3;
    d4 = a * x.d4;
    d5 = a * x.d5;
    d6 = a * x.d6;
    d7 = a * x.d7;
  }

  void square(Dual8 x) {
    double twice = 2 * x.value;
    value = x.value * x.value;
    d0 = twice * x.d0;
    d1 = twice * x.d1;
    d2 = twice * x.d2;
    d3 = twice * x.d3;
    d4 = twice * x.d4;
    d5 = twice * x.d5;
    d6 = twice * x.d6;
    d7 = twice * x.d7;
  }

  static final class Rows implements HandDuals {
    private final Dual8[] xs;
    private final Dual8[] ys;
    private final Dual8[] results;

    Rows(int rows) {
      xs = zeros(rows);
      ys = zeros(rows);
      results = zeros(rows);
    }

    private static Dual8[] zeros(int rows) {
      return Stream.generate(Dual8::new).limit(rows).toArray(Dual8[]::new);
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
      Dual8[] x = xs;
      Dual8[] y = ys;
      Dual8[] out = results;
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
      Dual8 r = results[row];
      return new double[] {r.value, r.d0, r.d1, r.d2, r.d3, r.d4, r.d5, r.d6, r.d7};
    }
  }
}
