package io.github.dualjit.math;

/** The Bessel functions of the first kind, and the modified ones scaled by {@code exp(-|x|)}. */
public final class Bessel {
  /** From here on, the asymptotic series have terms small enough. */
  private static final double ASYMPTOTIC_FROM = 25;

  private static final double NEGLIGIBLE = 0x1p-58;

  private Bessel() {}

  public static double j0(double x) {
    return ofOrder(0, x);
  }

  public static double j1(double x) {
    return ofOrder(1, x);
  }

  public static double j1Slope(double x) {
    return Math.abs(x) < 1 ? j0(x) - 0.5 * series(1, x) : j0(x) - j1(x) / x;
  }

  public static double j1Curvature(double x) {
    return 0.25 * (ofOrder(3, x) - 3 * j1(x));
  }

  private static double ofOrder(int n, double x) {
    double size = Math.abs(x);
    double value;
    if (size < 2) {
      value = series(n, size);
      for (int k = 1; k <= n; k++) {
        value *= 0.5 * size / k;
      }
    } else if (size < ASYMPTOTIC_FROM) {
      value = byRecurrence(n, size);
    } else {
      value = size == Double.POSITIVE_INFINITY ? 0 : hankel(n, size);
    }
    return n % 2 == 0 ? value : value * Math.copySign(1, x);
  }

  /** The power series, over its first term. */
  private static double series(int n, double x) {
    double sum = 1;
    for (int k = 12; k >= 1; k--) {
      sum = 1 - sum * (0.25 * x * x / (k * (k + n)));
    }
    return sum;
  }

  /** Miller's method: down from a high order, and scaled so that the even orders add up to 1. */
  private static double byRecurrence(int n, double x) {
    double above = 0;
    double current = 1;
    double wanted = 0;
    double total = 0;
    for (int k = 2 * (int) (0.75 * x + 13); k >= 1; k--) {
      total += k % 2 == 0 ? 2 * current : 0;
      double below = 2 * k / x * current - above;
      above = current;
      current = below;
      wanted = k - 1 == n ? current : wanted;
    }
    return wanted / (total + current);
  }

  private static double hankel(int n, double x) {
    double even = 1;
    double odd = 0;
    double term = 1;
    for (int k = 1; Math.abs(term) > NEGLIGIBLE; k += 2) {
      term *= (4 * n * n - (2 * k - 1) * (2 * k - 1)) / (8.0 * k) / x;
      odd += term;
      term *= ((2 * k + 1) * (2 * k + 1) - 4 * n * n) / (8.0 * (k + 1)) / x;
      even += term;
    }
    // The cosine and the sine of x - pi/4, times the root of 2. The small one follows from the
    // other.
    double sum = Math.sin(x) + Math.cos(x);
    double difference = Math.sin(x) - Math.cos(x);
    if (x < Double.MAX_VALUE / 2) {
      double product = -Math.cos(2 * x);
      if (Math.abs(sum) > Math.abs(difference)) {
        difference = product / sum;
      } else {
        sum = product / difference;
      }
    }
    double wave = n == 0 ? even * sum - odd * difference : even * difference + odd * sum;
    return (n == 3 ? -wave : wave) / (Math.sqrt(Math.PI) * Math.sqrt(x));
  }

  public static double i0e(double x) {
    return kummer(0.5, 1, 0, x);
  }

  /** Like {@code abs}, it has the slope 0 at its kink. */
  public static double i0eSlope(double x) {
    return -Math.signum(x) * kummer(1.5, 2, 0, x);
  }

  public static double i0eCurvature(double x) {
    return 1.5 * kummer(2.5, 3, 0, x);
  }

  public static double i1e(double x) {
    return Math.copySign(0.5 * kummer(1.5, 3, 1, x), x);
  }

  public static double i1eSlope(double x) {
    return 0.5 * (kummer(1.5, 3, 0, x) - kummer(2.5, 4, 1, x));
  }

  public static double i1eCurvature(double x) {
    return Math.signum(x) * (0.625 * kummer(3.5, 5, 1, x) - kummer(2.5, 4, 0, x));
  }

  /**
   * Kummer's {@code M(a, b, -2|x|)}, times {@code |x|^power}. Both scaled functions and all their
   * derivatives have this form, in which nothing cancels.
   */
  private static double kummer(double a, int b, int power, double x) {
    double size = Math.abs(x);
    double sum = 1;
    double term = 1;
    if (size < ASYMPTOTIC_FROM + 5) {
      for (int k = 0; term > NEGLIGIBLE * sum; k++) {
        term *= 2 * size * (b - a + k) / ((b + k) * (k + 1.0));
        sum += term;
      }
      return Math.exp(-2 * size) * sum * (power == 0 ? 1 : size);
    }
    for (int k = 0; Math.abs(term) > NEGLIGIBLE; k++) {
      term *= (a + k) * (a - b + 1 + k) / (2 * (k + 1)) / size;
      sum += term;
    }
    double scale = sum / Math.sqrt(2 * Math.PI);
    for (int k = 2; k < b; k++) {
      scale *= k;
    }
    scale = scale * (b - a > 1 ? 2 : 1) / Math.sqrt(size);
    for (int k = 1; k < a; k++) {
      scale = k > power ? 0.5 * scale / size : 0.5 * scale;
    }
    return scale;
  }
}
