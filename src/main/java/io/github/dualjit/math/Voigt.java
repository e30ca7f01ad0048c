package io.github.dualjit.math;

/**
 * The Voigt profile, a normal density convolved with Cauchy's, and its partials up to the second
 * order. It is {@code -Im G/pi} for an analytic G of {@code x + i*gamma}, and obeys the heat
 * equation in sigma, so each partial is a part of a derivative of G.
 */
public final class Voigt implements DoubleTernaryOperator {
  /** The trapezoid rule's step, and the reach of its nodes. */
  private static final double STEP = 0.4;

  private static final double REACH = 7;

  /** From this many sigmas on, the continued fraction is quick. */
  private static final double FRACTION_FROM = 10;

  private final int byX;
  private final int bySigma;
  private final int byGamma;

  /** The profile, differentiated so often by each argument. */
  public Voigt(int byX, int bySigma, int byGamma) {
    this.byX = byX;
    this.bySigma = bySigma;
    this.byGamma = byGamma;
  }

  @Override
  public double applyAsDouble(double x, double sigma, double gamma) {
    if (!(sigma >= 0 && gamma >= 0) || Double.isNaN(x)) {
      return Double.NaN;
    }
    double unit = Math.max(Math.abs(x), Math.max(sigma, gamma));
    if (unit == Double.POSITIVE_INFINITY) {
      return 0;
    }
    int order = byX + bySigma + byGamma;
    if (unit == 0) {
      return order == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
    }
    int shift = -Math.getExponent(unit);
    double s = Math.scalb(sigma, shift);
    double u = Math.scalb(x, shift);
    double g = Math.scalb(gamma, shift);
    double scaled =
        switch (bySigma) {
          case 0 -> part(byX, u, s, g);
          case 1 -> s * part(byX + 2, u, s, g);
          default -> part(2, u, s, g) + s * s * part(4, u, s, g);
        };
    return Math.scalb(scaled, shift * (order + 1)) + 0.0;
  }

  /** Differentiated this often by x, and {@link #byGamma} times by gamma. */
  private double part(int alongX, double x, double sigma, double gamma) {
    int n = alongX + byGamma;
    if (x == 0 && alongX % 2 == 1) {
      return 0;
    }
    boolean isReal = byGamma == 1;
    double part;
    if (x * x + gamma * gamma < FRACTION_FROM * FRACTION_FROM * sigma * sigma) {
      part = trapezoid(n, isReal, x, sigma, gamma);
    } else {
      part = fraction(n, isReal, x, sigma, gamma);
      // On the real axis, the fraction knows nothing of the normal density.
      part += gamma < 0.1 * sigma ? pole(n, isReal, x, sigma, gamma) : 0;
    }
    return (byGamma == 2 ? part : -part) / Math.PI;
  }

  /** The real or the imaginary part of G's n-th derivative, by Laplace's fraction. */
  private static double fraction(int n, boolean isReal, double x, double sigma, double gamma) {
    double variance = sigma * sigma;
    double re = 0;
    double im = 0;
    double productRe = 1;
    double productIm = 0;
    for (int k = n + 6 + (int) (160 * sigma / Math.sqrt(x * x + gamma * gamma)); k >= 0; k--) {
      double belowRe = x - (k + 1) * variance * re;
      double belowIm = gamma - (k + 1) * variance * im;
      double norm = belowRe * belowRe + belowIm * belowIm;
      re = belowRe / norm;
      im = -belowIm / norm;
      if (k <= n) {
        double factor = k == 0 ? 1 : -k;
        double next = factor * (productRe * re - productIm * im);
        productIm = factor * (productRe * im + productIm * re);
        productRe = next;
      }
    }
    return isReal ? productRe : productIm;
  }

  /**
   * The same by the trapezoid rule, with x halfway between two nodes, and the residue at its pole.
   */
  private static double trapezoid(int n, boolean isReal, double x, double sigma, double gamma) {
    double width = sigma * Math.sqrt(2);
    double u = x / width;
    double v = gamma / width;
    double sum = 0;
    for (double k = Math.floor((-REACH - u) / STEP) + 0.5; u + k * STEP < REACH; k++) {
      double offset = k * STEP;
      double t = u + offset;
      double weight = hermite(n, true, t, 0) * Math.exp(-t * t);
      sum -= weight * (isReal ? offset : v) / (offset * offset + v * v);
    }
    double integral = sum * STEP / Math.sqrt(Math.PI) * Math.pow(-1 / width, n) / width;
    double share = 2 / (1 + Math.exp(2 * Math.PI * v / STEP));
    return integral + share * pole(n, isReal, x, sigma, gamma);
  }

  /**
   * A part of the n-th derivative of {@code -i*pi} times the normal density at {@code x + i*gamma}.
   */
  private static double pole(int n, boolean isReal, double x, double sigma, double gamma) {
    double width = sigma * Math.sqrt(2);
    double u = x / width;
    double v = gamma / width;
    double size = Math.exp((v - u) * (v + u));
    if (size == 0) {
      return 0;
    }
    double cos = Math.cos(2 * u * v);
    double sin = Math.sin(2 * u * v);
    double re = hermite(n, true, u, v);
    double im = hermite(n, false, u, v);
    double wave = isReal ? im * cos - re * sin : -(re * cos + im * sin);
    return Math.sqrt(Math.PI) * size * wave * Math.pow(-1 / width, n) / width;
  }

  /** A part of Hermite's n-th polynomial at {@code u + i*v}. */
  private static double hermite(int n, boolean isReal, double u, double v) {
    double re = 1;
    double im = 0;
    double olderRe = 0;
    double olderIm = 0;
    for (int k = 0; k < n; k++) {
      double nextRe = 2 * (u * re - v * im - k * olderRe);
      double nextIm = 2 * (u * im + v * re - k * olderIm);
      olderRe = re;
      olderIm = im;
      re = nextRe;
      im = nextIm;
    }
    return isReal ? re : im;
  }
}
