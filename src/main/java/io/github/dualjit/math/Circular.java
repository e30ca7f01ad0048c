package io.github.dualjit.math;

/** {@code asin} and {@code acos}, which are slow on JDK 17, and the derivatives of atan2. */
public final class Circular {
  private static final double HALF_PI = Math.PI / 2;
  private static final double HALF_PI_ERROR = 6.123233995736766e-17;

  // A Chebyshev fit of (asin(x)/x - 1)/x^2 in x^2, on [0, 1/4].
  private static final double[] ASIN = {
    0.028757851367421566,
    -0.014851887071247204,
    0.01740087944269402,
    0.005457506718640358,
    0.01032281435018578,
    0.011479177415184906,
    0.013971212973552933,
    0.017352392720869973,
    0.02237217294214989,
    0.030381944138531247,
    0.04464285714635543,
    0.07499999999998433,
    0.16666666666666669
  };

  private Circular() {}

  public static double asin(double x) {
    double size = Math.abs(x);
    if (size <= 0.5) {
      return x + asinExcess(x, x * x);
    }
    double square = 0.5 * (1 - size);
    double sine = Math.sqrt(square);
    return Math.copySign((HALF_PI - 2 * sine) + (HALF_PI_ERROR - 2 * asinExcess(sine, square)), x);
  }

  public static double acos(double x) {
    double size = Math.abs(x);
    if (size <= 0.5) {
      return HALF_PI - (x + (asinExcess(x, x * x) - HALF_PI_ERROR));
    }
    double square = 0.5 * (1 - size);
    double sine = Math.sqrt(square);
    double excess = asinExcess(sine, square);
    return 2 * (x > 0 ? sine + excess : HALF_PI - (sine + (excess - HALF_PI_ERROR)));
  }

  private static double asinExcess(double x, double square) {
    return x * square * Polynomials.at(square, ASIN);
  }

  /** {@code a/(a^2 + b^2)}: up to their signs, both slopes of atan2. */
  public static double overSquares(double a, double b) {
    double squares = a * a + b * b;
    if (Roots.isInRange(squares)) {
      return a / squares;
    }
    if (isAtInfinity(a, b)) {
      return 0;
    }
    double scale = Roots.scaleFor(a, b);
    return a * scale / squares(a * scale, b * scale) * scale;
  }

  /** The second derivative of {@code atan2(y, x)} by {@code x}, and minus that by {@code y}. */
  public static double atan2Curvature(double y, double x) {
    if (isAtInfinity(y, x)) {
      return 0;
    }
    double scale = Roots.scaleFor(y, x);
    double a = y * scale;
    double b = x * scale;
    double squares = squares(a, b);
    double larger = Math.abs(a) < Math.abs(b) ? b : a;
    double smaller = Math.abs(a) < Math.abs(b) ? a : b;
    // A subnormal argument can give a normal result, so its quotient must not lose bits.
    double lift = Math.abs(smaller) < Double.MIN_NORMAL ? 0x1p54 : 1;
    double product = 2 * (larger / squares) * (smaller * lift / squares) / lift;
    return product * scale * scale;
  }

  public static double atan2MixedCurvature(double y, double x) {
    if (isAtInfinity(y, x)) {
      return 0;
    }
    double scale = Roots.scaleFor(y, x);
    double a = y * scale;
    double b = x * scale;
    double squares = squares(a, b);
    return (a - b) / squares * ((a + b) / squares) * scale * scale;
  }

  private static double squares(double a, double b) {
    return a * a + b * b;
  }

  private static boolean isAtInfinity(double a, double b) {
    return Math.max(Math.abs(a), Math.abs(b)) == Double.POSITIVE_INFINITY;
  }
}
