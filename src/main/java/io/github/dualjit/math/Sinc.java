package io.github.dualjit.math;

/** {@code sin(x)/x} and its derivatives, which are all 0 at the infinities. */
public final class Sinc {
  private static final double NEGLIGIBLE = 0x1p-60;

  /** Beyond this order the series are too long, and their limit is good to ten digits. */
  private static final double HUGE_ORDER = 0x1p32;

  private Sinc() {}

  public static double sinc(double x) {
    if (x == 0) {
      return 1;
    }
    return Double.isInfinite(x) ? 0 : Math.sin(x) / x;
  }

  /** The n-th derivative. NaN unless {@code n} is a whole number from 0 up. */
  public static double sincd(double n, double x) {
    if (!Piecewise.isCount(n) || Double.isNaN(x)) {
      return Double.NaN;
    }
    if (n == 0 || Double.isInfinite(x)) {
      return sinc(x);
    }
    int turns = (int) ((long) Math.min(n, 0x1p62) & 3);
    double size = Math.abs(x);
    if (size <= 1.25) {
      return taylorSeries(n, turns, x);
    }
    double sin = Math.sin(x);
    double cos = Math.cos(x);
    if (n == 1) {
      return slope(x, sin, cos);
    }
    // The n-th derivatives of sin and cos.
    double sinTurned = (turns < 2 ? 1 : -1) * (turns % 2 == 0 ? sin : cos);
    double cosTurned = (turns < 2 ? 1 : -1) * (turns % 2 == 0 ? cos : -sin);
    if (n > HUGE_ORDER) {
      double length = Math.hypot(n + 1, x);
      return ((n + 1) / length * cosTurned + x / length * sinTurned) / length;
    }
    return size <= n
        ? ascendingSeries(n, x, sinTurned, cosTurned)
        : leibnizSum(n, x, sinTurned, cosTurned);
  }

  private static double taylorSeries(double n, int turns, double x) {
    int odd = turns & 1;
    double tail = 0;
    for (int k = 20 + odd; k > odd; k -= 2) {
      tail = (1 / (n + k + 1) - tail) * (x * x / (k * (k - 1)));
    }
    double lead = odd == 0 ? 1 : x;
    double sum = lead / (n + odd + 1) - lead * tail;
    return turns == 0 || turns == 3 ? sum : -sum;
  }

  private static double slope(double x, double sin, double cos) {
    double quotient = sin / x;
    return ((cos - quotient) + Fused.fma(quotient, x, -sin) / x) / x;
  }

  // The derivative is the integral of t^n cos(xt + n pi/2) over [0, 1]. Integrating by parts
  // either raises or lowers n, and the terms shrink one way for |x| <= n and the other way beyond.
  private static double ascendingSeries(double n, double x, double sin, double cos) {
    double even = 0;
    double odd = 0;
    double term = 1;
    for (double k = n + 2; Math.abs(term) > NEGLIGIBLE; k += 2) {
      even += term;
      term *= x / k;
      odd += term;
      term *= -x / (k + 1);
    }
    return (even * cos + odd * sin) / (n + 1);
  }

  private static double leibnizSum(double n, double x, double sin, double cos) {
    double even = 0;
    double odd = 0;
    double term = 1;
    for (double k = n; Math.abs(term) > NEGLIGIBLE; k -= 2) {
      even += term;
      term *= k / x;
      odd += term;
      term *= (1 - k) / x;
    }
    return (even * sin + odd * cos) / x;
  }
}
