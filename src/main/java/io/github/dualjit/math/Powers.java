package io.github.dualjit.math;

/** The derivatives of {@code x^y}, which reuse the power wherever it has all its bits. */
public final class Powers {
  private Powers() {}

  public static double slopeByBase(double x, double y, double power) {
    double lowered = power / x;
    if (Reuse.isSafe(power) && Reuse.isSafe(lowered)) {
      return y * lowered;
    }
    return y == 0 ? 0 : timesLoweredPower(y, x, y, 1, power);
  }

  public static double curvatureByBase(double x, double y, double power) {
    double lowered = power / x / x;
    if (Reuse.isSafe(power) && Reuse.isSafe(lowered)) {
      return y * (y - 1) * lowered;
    }
    if (y == 0 || (y == 1 && !Double.isNaN(x))) {
      return 0;
    }
    return timesLoweredPower(y * (y - 1), x, y, 2, power);
  }

  /** The slope by {@code y}, but only where {@link Reuse#orElse} wants it. */
  public static double extremeSlopeByExponent(double x, double y, double power) {
    return Reuse.isSafe(power) ? 0 : timesLoweredPower(Math.log(x), x, y, 0, power);
  }

  /** The curvature by {@code y}, but only where {@link Reuse#orElse} wants it. */
  public static double extremeCurvatureByExponent(double x, double y, double power) {
    if (Reuse.isSafe(power)) {
      return 0;
    }
    double log = Math.log(x);
    return timesLoweredPower(log * log, x, y, 0, power);
  }

  public static double mixedCurvature(double x, double y, double power) {
    double log = Math.log(x);
    double product = y == 0 && x >= 0 ? 0 : y * log;
    double factor = 1 + product;
    if (Math.abs(factor) < 0.5 && x >= Double.MIN_NORMAL) {
      factor += Exact.productError(y, log, product) + y * Exact.logError(x, log);
    }
    double lowered = power / x;
    if (Reuse.isSafe(power) && Reuse.isSafe(lowered)) {
      return factor * lowered;
    }
    return timesLoweredPower(factor, Math.abs(x), y, 1, power);
  }

  /**
   * {@code factor * x^(y - order)}. The power goes in as two halves, since it may be out of range
   * where the product is not.
   */
  private static double timesLoweredPower(
      double factor, double x, double y, int order, double power) {
    if (Double.isNaN(power) || Double.isNaN(factor)) {
      return Double.NaN;
    }
    double exponent = y - order;
    double size = Math.abs(x);
    double half = Math.pow(size, 0.5 * exponent);
    if (half == 0) {
      return 0;
    }
    double partial = factor * half;
    double product = partial * half;
    double error =
        Exact.productError(partial, half, product)
            + Exact.productError(factor, half, partial) * half
            + product * (Exact.sumError(y, -order, exponent) * Math.log(size));
    if (Double.isFinite(error)) {
      product += error;
    }
    boolean odd = y == Math.rint(y) && (0.5 * y != Math.rint(0.5 * y)) != (order == 1);
    return odd ? product * Math.copySign(1, x) : product;
  }
}
