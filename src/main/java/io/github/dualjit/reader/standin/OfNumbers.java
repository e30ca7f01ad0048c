package io.github.dualjit.reader.standin;

/**
 * For the methods of {@code Math}, {@code Double} and {@code MathArrays} that read a number's bits.
 */
public final class OfNumbers {
  private OfNumbers() {}

  /** In the order that has -0.0 before 0.0, and NaN last. */
  static boolean precedes(double a, double b) {
    return a < b
        || (a == b
            ? Math.copySign(1, a) < Math.copySign(1, b)
            : Double.isNaN(b) && !Double.isNaN(a));
  }

  static int compare(double a, double b) {
    return precedes(a, b) ? -1 : precedes(b, a) ? 1 : 0;
  }

  static int compare(float a, float b) {
    return compare((double) a, (double) b);
  }

  static long round(double x) {
    double floor = Math.floor(x);
    return (long) (x - floor >= 0.5 ? floor + 1 : floor);
  }

  static int round(float x) {
    return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, round((double) x)));
  }

  static double toRadians(double degrees) {
    return degrees * (Math.PI / 180);
  }

  static double toDegrees(double radians) {
    return radians * (180 / Math.PI);
  }

  static double ulp(double x) {
    double size = Math.abs(x);
    if (!(size < Double.POSITIVE_INFINITY) || size < Double.MIN_NORMAL) {
      return size < Double.MIN_NORMAL ? Double.MIN_VALUE : size;
    }
    // The logarithm may be on the wrong side of a whole number.
    double half = Math.scalb(0.5, (int) Math.floor(Math.log(size) / Math.log(2)));
    return 0x1p-52 * (2 * half > size ? half : 4 * half <= size ? 4 * half : 2 * half);
  }

  static double linearCombination(double[] a, double[] b) {
    if (a.length != b.length || a.length == 0) {
      throw new IllegalArgumentException();
    }
    double sum = -0.0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  static double linearCombination(double a1, double b1, double a2, double b2) {
    return a1 * b1 + a2 * b2;
  }

  static double linearCombination(
      double a1, double b1, double a2, double b2, double a3, double b3) {
    return a1 * b1 + a2 * b2 + a3 * b3;
  }

  static double linearCombination(
      double a1, double b1, double a2, double b2, double a3, double b3, double a4, double b4) {
    return a1 * b1 + a2 * b2 + a3 * b3 + a4 * b4;
  }
}
