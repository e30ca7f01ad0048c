package io.github.dualjit.math;

import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Gamma;
import org.apache.commons.numbers.gamma.LogGamma;

/** The functions of the table that {@link Math} lacks. */
public final class Scalars {
  private Scalars() {}

  public static double ldexp(double x, double n) {
    return Double.isNaN(n) ? Double.NaN : Math.scalb(x, (int) n);
  }

  public static double exp2(double x) {
    return Math.pow(2, x);
  }

  public static double exp10(double x) {
    return Math.pow(10, x);
  }

  public static double log2(double x) {
    return Math.log(x) / Math.log(2);
  }

  public static double sinc(double x) {
    return x == 0 ? 1 : Math.sin(x) / x;
  }

  public static double sincd(double n, double x) {
    if (!(n >= 0 && n == Math.rint(n))) {
      return Double.NaN;
    }
    if (Math.abs(x) <= n + 1) {
      double sum = 0;
      double power = 1;
      for (int k = 0; k < 60; k++) {
        if ((k + n) % 2 == 0) {
          sum += ((k + n) % 4 == 0 ? power : -power) / (n + k + 1);
        }
        power *= x / (k + 1);
      }
      return sum;
    }
    double result = sinc(x);
    for (int k = 1; k <= n; k++) {
      result = (Math.sin(x + k * Math.PI / 2) - k * result) / x;
    }
    return result;
  }

  public static double asinh(double x) {
    return Math.copySign(Math.log(Math.abs(x) + Math.hypot(x, 1)), x);
  }

  public static double acosh(double x) {
    return Math.log(x + Math.sqrt(x - 1) * Math.sqrt(x + 1));
  }

  public static double atanh(double x) {
    return 0.5 * (Math.log1p(x) - Math.log1p(-x));
  }

  public static double logistic(double x) {
    return 1 / (1 + Math.exp(-x));
  }

  public static double softplus(double x) {
    return logaddexp(x, 0);
  }

  public static double logaddexp(double x, double y) {
    return Math.max(x, y) + Math.log1p(x == y ? 1 : Math.exp(-Math.abs(x - y)));
  }

  public static double xlogy(double x, double y) {
    return x == 0 && !Double.isNaN(y) ? 0 : x * Math.log(y);
  }

  public static double erf(double x) {
    return Erf.value(x);
  }

  public static double erfc(double x) {
    return Erfc.value(x);
  }

  public static double normcdf(double x) {
    return 0.5 * Erfc.value(-x / Math.sqrt(2));
  }

  public static double gamma(double x) {
    return Gamma.value(x);
  }

  public static double lgamma(double x) {
    return x > 0 ? LogGamma.value(x) : Math.log(Math.abs(gamma(x)));
  }

  public static double digamma(double x) {
    return polygamma(0, x);
  }

  public static double polygamma(double n, double x) {
    if (!(n >= 0 && n == Math.rint(n)) || (x <= 0 && x == Math.rint(x)) || x < -1e6) {
      return Double.NaN;
    }
    double sum = 0;
    double z = x;
    for (; z < 200; z++) {
      sum += Math.pow(z, -n - 1);
    }
    double tail = n == 0 ? -Math.log(z) : Math.pow(z, -n) / n;
    sum +=
        tail
            + Math.pow(z, -n - 1)
                * (0.5 + (n + 1) / (12 * z) * (1 - (n + 2) * (n + 3) / (60 * z * z)));
    return (n % 2 == 0 ? -sum : sum) * gamma(n + 1);
  }
}
