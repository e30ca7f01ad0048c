package io.github.dualjit.math;

import java.util.function.DoubleBinaryOperator;

/**
 * The regularized incomplete gamma functions, with their partials up to the second order. Each is a
 * <em>scale</em>, {@code x^a*exp(-x)/gamma(a + 1)}, times a series or a continued fraction that is
 * differentiated term by term. Commons Numbers has no derivative by a, and allocates.
 */
public final class IncompleteGamma implements DoubleBinaryOperator {
  private static final double NEGLIGIBLE = 0x1p-56;

  /**
   * Beyond this shape, a series would take millions of terms, and a normal curve is as accurate.
   */
  private static final double NORMAL_FROM = 1e11;

  private final boolean isUpper;
  private final int byShape;
  private final int byX;
  private final boolean isReduced;

  /**
   * One of the functions, differentiated so often by each argument.
   *
   * @param isReduced whether to leave out the scale, and a 1/x for each derivative by x. It is then
   *     NaN where the scale is no factor
   */
  public IncompleteGamma(boolean isUpper, int byShape, int byX, boolean isReduced) {
    this.isUpper = isUpper;
    this.byShape = byShape;
    this.byX = byX;
    this.isReduced = isReduced;
  }

  public static double logScale(double a, double x) {
    if (a < GammaFunction.STIRLING_FROM) {
      return a * Math.log(x) - x - GammaFunction.lgamma1p(a);
    }
    return -deviance(a, x)
        - GammaFunction.stirlingExcess(a)
        - Math.log(GammaFunction.ROOT_OF_TWO_PI * Math.sqrt(a));
  }

  /** {@code x - a - a*log(x/a)}. */
  static double deviance(double a, double x) {
    return Math.abs(x - a) < 0.5 * a
        ? a * LogBeta.aboveLog1p((x - a) / a)
        : (x - a) - a * logOfRatio(x, a);
  }

  private static double logOfRatio(double x, double a) {
    if (Math.abs(x - a) < 0.5 * a) {
      return Math.log1p((x - a) / a);
    }
    return Reuse.isSafe(x / a) ? Math.log(x / a) : Math.log(x) - Math.log(a);
  }

  /** {@code log(x) - digamma(a)}. */
  private static double logSlope(double a, double x) {
    return a < 1
        ? Math.log(x) - Polygamma.digamma(a)
        : logOfRatio(x, a) + LogBeta.logOverDigamma(a);
  }

  @Override
  public double applyAsDouble(double a, double x) {
    if (!(a >= 0 && x >= 0) || (a == x && (a == 0 || a == Double.POSITIVE_INFINITY))) {
      return Double.NaN;
    }
    double sign = isUpper ? -1 : 1;
    if (x == 0 || x == Double.POSITIVE_INFINITY || a == Double.POSITIVE_INFINITY) {
      return isReduced ? Double.NaN : atEdge(a, x, sign);
    }
    double logScale = isReduced ? 0 : logScale(a, x);
    if (byX > 0) {
      double factor = byX == 2 ? a * (a - 1 - x) : byShape == 1 ? 1 + a * logSlope(a + 1, x) : a;
      return sign * (isReduced ? factor : timesExp(factor, logScale - byX * Math.log(x)));
    }
    boolean isTailUpper = x > a + 1;
    double scale = Math.exp(logScale);
    double tail =
        scale == 0
            ? 0
            : scale
                * (a > NORMAL_FROM ? normal(a, x) : isTailUpper ? fraction(a, x) : series(a, x));
    if (isTailUpper == isUpper || byShape > 0) {
      return isTailUpper != isUpper ? -tail : byShape > 0 || isReduced ? tail : Math.min(1, tail);
    }
    return isReduced ? Double.NaN : isUpper && a < 0.5 ? upperOfSmallShape(a, x) : 1 - tail;
  }

  /** {@code factor*exp(log)}, also where only the product is in range. */
  static double timesExp(double factor, double log) {
    double power = Math.exp(log);
    if (Reuse.isSafe(power)) {
      return factor * power;
    }
    if (factor == 0 || (power == 0 && !Double.isFinite(factor))) {
      return 0;
    }
    return Math.copySign(Math.exp(log + Math.log(Math.abs(factor))), factor);
  }

  private double atEdge(double a, double x, double sign) {
    if (byShape + byX == 0) {
      return x == Double.POSITIVE_INFINITY == isUpper ? 0 : 1;
    }
    return x > 0 || byX == 0
        ? 0
        : sign
            * PowerAtZero.derivative(a, byX, byShape, 1 / GammaFunction.gamma(a + 1), -a / (a + 1));
  }

  /** The lower function over the scale: the sum of {@code x^n/((a + 1)...(a + n))}. */
  private double series(double a, double x) {
    double logSlope = logSlope(a + 1, x);
    double logCurvature = byShape == 2 ? -Polygamma.polygamma(1, a + 1) : 0;
    double term = 1;
    double size = 0;
    double sum = 0;
    for (int n = 1; term > NEGLIGIBLE * size; n++) {
      size += term;
      sum +=
          term * (byShape == 0 ? 1 : byShape == 1 ? logSlope : logSlope * logSlope + logCurvature);
      double inverse = 1 / (a + n);
      term *= x * inverse;
      logSlope -= inverse;
      logCurvature += inverse * inverse;
    }
    return sum;
  }

  /** The upper function over the scale, from Legendre's fraction, which is evaluated backward. */
  private double fraction(double a, double x) {
    double gap = x - a;
    int terms = (int) (20 + 130 / x + Math.min(12 * Math.cbrt(a), 500 * (a / gap / gap)));
    // The rest of the fraction, with its two derivatives by a.
    double rest = gap + 2 * terms + 1;
    double slope = -1;
    double curvature = 0;
    for (int n = terms; n >= 1; n--) {
      double quotient = n * (a - n) / rest;
      double quotientSlope = (n - quotient * slope) / rest;
      curvature = -(2 * quotientSlope * slope + quotient * curvature) / rest;
      slope = quotientSlope - 1;
      rest = gap + (2 * n - 1) + quotient;
    }
    // The result is a times a function with this logarithmic slope and curvature.
    double logSlope = logSlope(a + 1, x) - slope / rest;
    if (byShape < 2) {
      return (byShape == 0 ? a : 1 + a * logSlope) / rest;
    }
    double logCurvature =
        (slope / rest) * (slope / rest) - curvature / rest - Polygamma.polygamma(1, a + 1);
    return (2 * logSlope + a * (logSlope * logSlope + logCurvature)) / rest;
  }

  /** The smaller tail over the scale, for a huge shape: the first terms of Temme's expansion. */
  private double normal(double a, double x) {
    double t = (x - a) / a;
    double side = x > a + 1 ? 1 : -1;
    if (byShape > 0) {
      double slope = side * (t == 0 ? 1 : logOfRatio(x, a) / t);
      return byShape == 1 ? slope : slope * logSlope(a + 1, x);
    }
    double distance = side * Math.copySign(Math.sqrt(2 * deviance(a, x)), t);
    double skew = Math.abs(t) < 1e-4 ? t / 12 - 1.0 / 3 : 1 / t - side * Math.sqrt(a) / distance;
    return Math.sqrt(Math.PI / 2 * a) * Tails.erfcx(distance * Math.sqrt(0.5)) + side * skew;
  }

  /** Where the lower function is nearly 1 although x is small. */
  private static double upperOfSmallShape(double a, double x) {
    double term = 1;
    double sum = 0;
    for (int n = 1; Math.abs(term) > NEGLIGIBLE; n++) {
      term *= -x / n;
      sum += term / (a + n);
    }
    double log = a * Math.log(x) - GammaFunction.lgamma1p(a);
    return -Math.expm1(log) - Math.exp(log) * a * sum;
  }
}
