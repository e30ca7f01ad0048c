package io.github.dualjit.math;

/** {@code digamma} and its derivatives: NaN at the negative integers, and infinite at zero. */
public final class Polygamma {
  /** Digamma's positive zero is 1.5 less this, in two parts. */
  private static final double ZERO_OFFSET = 0.03836785503163766;

  private static final double ZERO_OFFSET_ERROR = 1.6445603550442201e-18;

  // A Chebyshev fit of x*digamma(x)/(x - zero) in x - 1.5, for x in [1, 2].
  private static final double[] NEAR_ZERO = {
    3.361752226974453e-08,
    -8.414843249408442e-08,
    1.729202868870817e-07,
    -4.3348675603916483e-07,
    1.1056508971126337e-06,
    -2.7791592082028367e-06,
    6.997232589214956e-06,
    -1.7687150435234557e-05,
    4.49254461497353e-05,
    -0.00011492420647282236,
    0.00029713867777156263,
    -0.0007808823631135956,
    0.0021055245453552008,
    -0.005921836374572329,
    0.01793509965991083,
    -0.06281369492027987,
    0.31561474410964213,
    1.4265838140477494
  };

  // The Bernoulli numbers B(2j) over (2j)!, from j = 1.
  private static final double[] BERNOULLI = {
    0.08333333333333333,
    -0.001388888888888889,
    3.306878306878307e-05,
    -8.267195767195768e-07,
    2.08767569878681e-08,
    -5.284190138687493e-10,
    1.3382536530684679e-11,
    -3.3896802963225827e-13,
    8.586062056277845e-15,
    -2.174868698558062e-16
  };

  /** Up to this order, powers are repeated products. */
  private static final int LOW_ORDER = 4;

  private Polygamma() {}

  public static double digamma(double x) {
    if (x == 0) {
      return -1 / x;
    }
    if (Double.isNaN(x) || GammaFunction.isNegativePole(x)) {
      return Double.NaN;
    }
    if (x < -1) {
      return digamma(1 - x) - Math.PI * HalfTurns.cos(x) / HalfTurns.sin(x);
    }
    if (x >= 10) {
      return Math.log(x) - (0.5 + bernoulliSeries(0, x)) / x;
    }
    int whole = (int) Math.floor(x);
    double steps = 0;
    for (int k = whole - 1; k >= 1; k--) {
      steps += 1 / (x - (whole - k));
    }
    for (int k = -whole; k >= 0; k--) {
      steps -= 1 / (x + k);
    }
    double t = x - (whole + 0.5);
    double fromZero = (t + ZERO_OFFSET) + ZERO_OFFSET_ERROR;
    return steps + fromZero * Polynomials.at(t, NEAR_ZERO) / (1.5 + t);
  }

  /** The n-th derivative of digamma. NaN unless {@code n} is a whole number from 0 up. */
  public static double polygamma(double n, double x) {
    if (!Piecewise.isCount(n) || Double.isNaN(x) || GammaFunction.isNegativePole(x)) {
      return Double.NaN;
    }
    if (n == 0) {
      return digamma(x);
    }
    double sign = -HalfTurns.parity(n);
    if (x == 0) {
      return sign > 0 ? Double.POSITIVE_INFINITY : -1 / x;
    }
    if (x > 0) {
      return sign * magnitude(n, x);
    }
    double poles = poles(n, x, sign);
    return Double.isInfinite(poles) ? poles : poles - magnitude(n, 1 - x);
  }

  /** The n-th derivative of {@code -pi*cot(pi*x)}, a sum over the poles on both sides. */
  private static double poles(double n, double x, double sign) {
    if (n <= 2) {
      double cosecant = Math.PI / HalfTurns.sin(x);
      double square = cosecant * cosecant;
      return n == 1 ? square : -2 * HalfTurns.cos(x) * cosecant * square;
    }
    double toLeft = x - Math.floor(x);
    double toRight = Math.ceil(x) - x;
    double sum = sign * magnitude(n, toLeft) + magnitude(n, toRight);
    if (Double.isNaN(sum)) {
      // Both sides have overflowed, with opposite signs.
      return toLeft == toRight ? 0 : (toLeft - toRight) * Double.POSITIVE_INFINITY;
    }
    return sum;
  }

  /** {@code n!} times the sum of {@code (x + k)^-(n+1)} from k = 0, for a positive {@code x}. */
  private static double magnitude(double n, double x) {
    if (x == Double.POSITIVE_INFINITY) {
      return 0;
    }
    return timesFactorialOverPower(overFirstTerm(n, x) / x, n, x);
  }

  /** That sum over its first term. NaN unless {@code n} is a whole number from 1 up. */
  public static double overFirstTerm(double n, double x) {
    if (!(n > 0 && Piecewise.isCount(n) && x > 0)) {
      return Double.NaN;
    }
    // Terms are relative to the first, and the Euler-Maclaurin formula takes over once it is exact.
    double sum = 0;
    double term = 1;
    int k = 0;
    while (x + k < 9 + 1.5 * n && term > 0x1p-64) {
      sum += term;
      k++;
      term = relativeTerm(n, x, k);
    }
    if (term > 0x1p-64) {
      sum += term * ((x + k) / n + (0.5 + bernoulliSeries(n, x + k)));
    }
    return sum;
  }

  /** {@code (x/(x + k))^(n+1)}. */
  private static double relativeTerm(double n, double x, int k) {
    if (n > LOW_ORDER) {
      return Math.exp(-(n + 1) * Math.log1p(k / x));
    }
    double ratio = x / (x + k);
    double power = ratio;
    for (int i = 0; i < n; i++) {
      power *= ratio;
    }
    return power;
  }

  /** The sum over j of {@code B(2j)/(2j)! * (n+1)(n+2)...(n+2j-1) / z^(2j-1)}. */
  private static double bernoulliSeries(double n, double z) {
    double inverse = 1 / z;
    double sum = 0;
    for (int j = BERNOULLI.length; j >= 1; j--) {
      sum = BERNOULLI[j - 1] + sum * ((n + 2 * j) * inverse * ((n + 2 * j + 1) * inverse));
    }
    return sum * ((n + 1) * inverse);
  }

  /** {@code factor * n!/x^n}, whose parts may be out of range where the whole is not. */
  private static double timesFactorialOverPower(double factor, double n, double x) {
    if (n <= LOW_ORDER) {
      double product = factor;
      for (int i = 1; i <= n; i++) {
        product = product * i / x;
      }
      return product;
    }
    if (n <= 170) {
      double half = Math.pow(x, -0.5 * n);
      return GammaFunction.gamma(n + 1) * half * factor * half;
    }
    double ratio = n / x;
    double log = Math.log(ratio);
    double excess = log - 1;
    // The result is in range only where the logarithm is near 1, and n magnifies its error.
    double error =
        Math.abs(excess) < 5 ? Exact.logError(ratio, log) - Fused.fma(ratio, x, -n) / n : 0;
    double exponent = n * excess;
    double half = Math.exp(0.5 * exponent);
    if (half == 0 || half == Double.POSITIVE_INFINITY) {
      return half;
    }
    double small =
        n * (error + Exact.sumError(log, -1, excess))
            + Exact.productError(n, excess, exponent)
            + GammaFunction.stirlingExcess(n);
    return factor * Math.sqrt(2 * Math.PI * n) * Math.exp(small) * half * half;
  }
}
