package io.github.dualjit.math;

/**
 * The regularized incomplete beta function, with its partials up to the second order. Each is a
 * <em>scale</em>, {@code x^a*(1 - x)^b/beta(a, b)}, times a continued fraction that is
 * differentiated term by term. Commons Numbers has no derivative by a or b, and allocates.
 */
public final class IncompleteBeta implements DoubleTernaryOperator {
  private static final double NEGLIGIBLE = 0x1p-56;

  /** Shapes of up to about 1e14 need fewer terms than this. Beyond, the result is NaN. */
  private static final int MOST_TERMS = 1 << 20;

  /** Below this, the tail at a shape is nearly 1, and the fraction loses what it lacks of that. */
  private static final double SMALL_SHAPE = 0.1;

  private final int byA;
  private final int byB;
  private final int byX;
  private final boolean isReduced;

  /**
   * The function, differentiated so often by each argument.
   *
   * @param isReduced whether to leave out the scale, and a 1/x for each derivative by x. It is then
   *     NaN where the scale is no factor
   */
  public IncompleteBeta(int byA, int byB, int byX, boolean isReduced) {
    this.byA = byA;
    this.byB = byB;
    this.byX = byX;
    this.isReduced = isReduced;
  }

  public static double logScale(double a, double b, double x) {
    if (Math.min(a, b) < GammaFunction.STIRLING_FROM) {
      return a * Math.log(x) + b * Math.log1p(-x) - LogBeta.value(a, b);
    }
    double excess = aboveMean(a, b, x);
    double deviance = deviance(a, excess, x * (a + b)) + deviance(b, -excess, (1 - x) * (a + b));
    return Math.log(Math.sqrt(a / (a + b) * b) / GammaFunction.ROOT_OF_TWO_PI)
        - deviance
        - GammaFunction.stirlingExcess(a)
        - GammaFunction.stirlingExcess(b)
        + GammaFunction.stirlingExcess(a + b);
  }

  /** {@code x*(a + b) - a}, with all its digits. */
  private static double aboveMean(double a, double b, double x) {
    double total = a + b;
    return Fused.fma(x, total, -a) + x * Exact.sumError(a, b, total);
  }

  /** {@code (a - 1)*(1 - x) - (b - 1)*x}, which is small at an end where a shape is 1. */
  private static double belowMode(double a, double b, double x, double excess) {
    return Math.min(a, b) <= 2 ? (a - 1) * (1 - x) - (b - 1) * x : (2 * x - 1) - excess;
  }

  private static double deviance(double shape, double excess, double expected) {
    return Math.abs(excess) < 0.5 * shape
        ? shape * LogBeta.aboveLog1p(excess / shape)
        : IncompleteGamma.deviance(shape, expected);
  }

  /** {@code log(x) + digamma(a + b) - digamma(a)}, given the logarithm and {@link #aboveMean}. */
  private static double logSlope(double a, double b, double log, double excess) {
    if (a >= GammaFunction.STIRLING_FROM && b >= 1 && Math.abs(excess) < 0.5 * a) {
      return Math.log1p(excess / a) + (LogBeta.logOverDigamma(a) - LogBeta.logOverDigamma(a + b));
    }
    return log + LogBeta.gap(1, a, b);
  }

  @Override
  public double applyAsDouble(double a, double b, double x) {
    if (!(a > 0 && b > 0 && a + b <= Double.MAX_VALUE && x >= 0 && x <= 1)) {
      return Double.NaN;
    }
    if (x == 0 || x == 1) {
      return isReduced ? Double.NaN : x == 0 ? atZero(a, b, byA, byB) : atOne(a, b);
    }
    double logScale = isReduced ? 0 : logScale(a, b, x);
    double excess = aboveMean(a, b, x);
    double logX = Math.log(x);
    double logY = Math.log1p(-x);
    if (byX > 0) {
      double factor =
          byX == 2
              ? belowMode(a, b, x, excess)
              : byA == 1
                  ? logSlope(a, b, logX, excess)
                  : byB == 1 ? logSlope(b, a, logY, -excess) : 1;
      return IncompleteGamma.timesExp(factor, logScale - byX * (isReduced ? logY : logX + logY));
    }
    double scale = Math.exp(logScale);
    if (excess < 1 - 2 * x) {
      double lower = scale == 0 ? 0 : scale * tail(a, b, x, 1 - x, excess, byA, byB, logX, logY);
      return byA + byB > 0 || isReduced ? lower : Math.min(1, lower);
    }
    double upper = scale == 0 ? 0 : scale * tail(b, a, 1 - x, x, -excess, byB, byA, logY, logX);
    if (byA + byB > 0) {
      return -upper;
    }
    return isReduced ? Double.NaN : b < SMALL_SHAPE ? ofSmallShape(a, b, 1 - x, logY) : 1 - upper;
  }

  private double atZero(double a, double b, int byOwn, int byOther) {
    if (byX == 0) {
      return 0;
    }
    double leading = Math.exp(-LogBeta.value(a, b)) / a;
    double limit = PowerAtZero.derivative(a, byX, byOwn, leading, a * (1 - b) / (a + 1));
    return byOther == 0 || limit == 0 ? limit : limit * LogBeta.gap(1, b, a);
  }

  private double atOne(double a, double b) {
    if (byX == 0) {
      return byA + byB == 0 ? 1 : 0;
    }
    return (byX == 1 ? 1 : -1) * atZero(b, a, byB, byA);
  }

  /**
   * The function over the scale, below the mean, differentiated so often by each shape. The
   * fraction is the even part of the usual one, whose terms do not cancel where the shapes are
   * large.
   */
  private static double tail(
      double a,
      double b,
      double x,
      double y,
      double excess,
      int byA,
      int byB,
      double logX,
      double logY) {
    if (byA == 0 && byB > 0 && a < Math.min(SMALL_SHAPE, b)) {
      return besideSmallShape(a, b, x, byB) / (a * Math.exp(b * logY));
    }
    int terms = termsFor(a, b, x, y, excess);
    if (terms > MOST_TERMS) {
      return Double.NaN;
    }
    // The two directions, each a step in a or in b.
    double aU = byA > 0 ? 1 : 0;
    double aV = byA == 2 ? 1 : 0;
    double rest = 0;
    double restU = 0;
    double restV = 0;
    double restUv = 0;
    for (int m = terms; m >= 0; m--) {
      // This step's denominator, with its derivatives.
      double low = m == 0 ? 0 : 1 / (a + (2 * m - 1));
      double high = 1 / (a + (2 * m + 1));
      double bend = 1 - excess + m * (1 + y);
      // The first step is divided by a, whose own derivatives would cancel those of the scale.
      double lead = m == 0 ? 1 : a + m;
      double leadInverse = m == 0 ? 0 : 1 / lead;
      double share = lead * high;
      double shareA = (m == 0 ? -1 : m + 1) * high * high;
      double own = m + m * (b - m) * x * low + share * bend;
      double ownA = shareA * bend + share * y - m * (b - m) * x * low * low;
      double ownB = (m * low - share) * x;
      double ownAa = 2 * (shareA * (y - high * bend) + m * (b - m) * x * low * low * low);
      double ownAb = -(m * low * low + shareA) * x;
      double ownU = aU > 0 ? ownA : ownB;
      double ownV = aV > 0 ? ownA : ownB;
      double ownUv = aV > 0 ? ownAa : aU > 0 ? ownAb : 0;
      if (m < terms) {
        // The next step's numerator is (b - m - 1) times this positive part.
        double part = lead * numerator(a, b, x, m + 1) / rest;
        double total = 1 / (a + b + m);
        double logA = leadInverse + total - 2 * high;
        double logU = (aU > 0 ? logA : total) - restU / rest;
        double logV = (aV > 0 ? logA : total) - restV / rest;
        double logUv =
            (aV > 0 ? 2 * high * high - leadInverse * leadInverse : 0)
                - total * total
                - (restUv - restU * restV / rest) / rest;
        double factor = b - (m + 1);
        own += part * factor;
        ownU += part * (factor * logU + (1 - aU));
        ownV += part * (factor * logV + (1 - aV));
        ownUv += part * (factor * (logUv + logU * logV) + (1 - aU) * logV + (1 - aV) * logU);
      }
      rest = own;
      restU = ownU;
      restV = ownV;
      restUv = ownUv;
    }
    double value = 1 / (a * rest);
    if (byA + byB == 0) {
      return value;
    }
    // The result is b times a function with these logarithmic derivatives.
    double slopeA = raisedLogSlope(a, b, logX, excess);
    double slopeB = raisedLogSlope(b, a, logY, -excess);
    double logU = (aU > 0 ? slopeA : slopeB) - restU / rest;
    if (byA + byB == 1) {
      return value * (logU + (1 - aU) / b);
    }
    double logV = (aV > 0 ? slopeA : slopeB) - restV / rest;
    double scaleUv =
        byA == 1
            ? Polygamma.polygamma(1, a + b)
            : byA == 2 ? raisedGap(2, a, b) : raisedGap(2, b, a);
    double logUv = scaleUv - (restUv - restU * restV / rest) / rest;
    return value * (logUv + logU * logV + ((1 - aU) * logV + (1 - aV) * logU) / b);
  }

  /** The {@link #logSlope} of the scale over a. */
  private static double raisedLogSlope(double a, double b, double log, double excess) {
    return a < GammaFunction.STIRLING_FROM || b < 2
        ? log + raisedGap(1, a, b)
        : logSlope(a, b, log, excess) - 1 / a;
  }

  /** A derivative of lgamma at {@code a + b}, less that at {@code a + 1}. */
  private static double raisedGap(int order, double a, double b) {
    // Where both are small, b - 1 would round b away.
    return a + b < 0.5
        ? Polygamma.polygamma(order - 1, a + b) - Polygamma.polygamma(order - 1, a + 1)
        : LogBeta.gap(order, a + 1, b - 1);
  }

  /** Without its factors {@code a + m - 1} and {@code b - m}. */
  private static double numerator(double a, double b, double x, int m) {
    double low = 1 / (a + (2 * m - 1));
    return low * ((a + b + (m - 1)) * x * low) * (m * x);
  }

  /** Runs the fraction forward until it has settled, also where a whole b ends it early. */
  private static int termsFor(double a, double b, double x, double y, double excess) {
    double ratio = 0;
    double change = 1;
    int m = 1;
    for (; change > NEGLIGIBLE && m <= MOST_TERMS; m++) {
      double denominator =
          m
              + m * (b - m) * x / (a + (2 * m - 1))
              + (a + m) / (a + (2 * m + 1)) * (1 - excess + m * (1 + y));
      double carried = (a + (m - 1)) * numerator(a, b, x, m) * ratio;
      double next = 1 / (denominator + (b - m) * carried);
      change *= m == 1 ? 1 : Math.max(1, Math.abs(b - m)) * carried * next;
      ratio = next;
    }
    return m + m / 4 + 2;
  }

  /** Where the upper tail is nearly 1 although it is short. */
  private static double ofSmallShape(double a, double b, double y, double logY) {
    double log = b * logY + LogBeta.gap(0, a, b) - GammaFunction.lgamma1p(b);
    return -Math.expm1(log) - Math.exp(log) * b * series(b, a, y, 0);
  }

  /** A derivative by b of the function, over {@code x^a/(a*beta(a, b))}. */
  private static double besideSmallShape(double a, double b, double x, int byB) {
    double logSlope = LogBeta.gap(1, b, a);
    double value = 1 + a * series(a, b, x, 0);
    double slope = a * series(a, b, x, 1);
    return byB == 1
        ? logSlope * value + slope
        : (logSlope * logSlope + LogBeta.gap(2, b, a)) * value
            + 2 * logSlope * slope
            + a * series(a, b, x, 2);
  }

  /** A derivative by b of the sum of {@code (1 - b)...(n - b)*x^n/(n!*(a + n))} from n = 1. */
  private static double series(double a, double b, double x, int byB) {
    double term = 1;
    double slope = 0;
    double curvature = 0;
    double sum = 0;
    // A whole b ends the series, but not its derivatives.
    double bound = 1;
    for (int n = 1; bound > NEGLIGIBLE; n++) {
      double factor = (n - b) * x / n;
      curvature = curvature * factor - 2 * slope * x / n;
      slope = slope * factor - term * x / n;
      term *= factor;
      sum += (byB == 0 ? term : byB == 1 ? slope : curvature) / (a + n);
      bound *= n <= byB ? 1 : (Math.abs(n - b) + byB) * x / n;
    }
    return sum;
  }
}
