package io.github.dualjit.reader.standin;

/** For {@code Precision} of Hipparchus and Commons Math. */
public final class OfPrecision {
  private OfPrecision() {}

  /** Whether no number lies between the two, as then their midpoint rounds to one of them. */
  static boolean equals(double a, double b) {
    double gap = b - a;
    double middle = a + gap / 2;
    return a == b
        || (Math.abs(gap) < Double.POSITIVE_INFINITY
            ? middle == a || middle == b
            : Math.min(Math.abs(a), Math.abs(b)) == Double.MAX_VALUE && a > 0 == b > 0);
  }

  static boolean equals(double a, double b, double tolerance) {
    return equals(a, b) || Math.abs(b - a) <= tolerance;
  }

  /** A number of ulps other than one is taken at the larger of the two. */
  static boolean equals(double a, double b, int ulps) {
    return ulps == 1
        ? equals(a, b)
        : a == b
            || (ulps > 0
                && Math.abs(Double.doubleToRawLongBits(a) - Double.doubleToRawLongBits(b)) <= ulps
                && a > 0 == b > 0);
  }
}
