package io.github.dualjit.math.block;

import static io.github.dualjit.math.block.Blocks.LN2_HIGH;
import static io.github.dualjit.math.block.Blocks.LN2_LOW;
import static io.github.dualjit.math.block.Blocks.ROUNDER;
import static io.github.dualjit.math.block.Blocks.mulAdd;
import static io.github.dualjit.math.block.Blocks.plusRounder;
import static io.github.dualjit.math.block.Blocks.whole;
import static io.github.dualjit.math.block.LogTable.INVERSE;
import static io.github.dualjit.math.block.LogTable.LOG_HIGH;
import static io.github.dualjit.math.block.LogTable.LOG_LOW;

import io.github.dualjit.math.Fused;

/**
 * {@code pow}, in the forms that {@link Blocks} describes.
 *
 * <p>With {@code |x| = 2^k*(1 + r)/INVERSE[j]} and {@code |r| < 0.006}, the logarithm is found to
 * about 68 bits, as a high and a low part. Then {@link Steps} gives the magnitude {@code
 * exp(y*log|x|)}. Before its last rounding that is off by far less than a quarter of an ulp, so a
 * result that a double can hold is exact.
 *
 * <p>{@link Math#pow} takes the bases and results that are not normal numbers. It takes all doubles
 * if the processor cannot fuse, since exact products would then cost more than they save. Floats
 * take the same steps in plain doubles.
 */
public final class Pow {
  /** Half a step below 1, so that arguments on both sides of 1 meet the entry whose log is 0. */
  private static final long FIRST_BITS = Double.doubleToRawLongBits(1 - 0x1p-9);

  private Pow() {}

  public static double scalar(double x, double y) {
    // The sign is never left to Math.pow, whose x86 code takes some huge fractions for odd numbers.
    double magnitude = Fused.IN_HARDWARE ? magnitude(Math.abs(x), y) : Math.pow(Math.abs(x), y);
    return x > 0 ? magnitude : signed(x, y, magnitude);
  }

  public static double single(double x, double y) {
    double magnitude = (float) roughMagnitude(Math.abs(x), y);
    return x > 0 ? magnitude : signed(x, y, magnitude);
  }

  public static void block(double[] x, double[] y, double[] result, double[][] work, int count) {
    if (!Fused.IN_HARDWARE) {
      for (int i = 0; i < count; i++) {
        result[i] = scalar(x[i], y[i]);
      }
      return;
    }
    double[] high = work[0];
    double[] low = work[1];
    boolean anyNegative = lookUp(x, result, high, low, count);
    addLogOfRemainder(result, high, low, count);
    double[] rounded = work[2];
    exponentiate(y, high, low, rounded, result, count);
    if (!scale(rounded, result, count)) {
      for (int i = 0; i < count; i++) {
        if (!Steps.isInRange(whole(rounded[i]))) {
          result[i] = Math.pow(Math.abs(x[i]), y[i]);
        }
      }
    }
    if (anyNegative) {
      for (int i = 0; i < count; i++) {
        result[i] = signed(x[i], y[i], result[i]);
      }
    }
  }

  public static void block(float[] x, float[] y, float[] result, float[][] work, int count) {
    int signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= Float.floatToRawIntBits(x[i]);
      result[i] = (float) roughMagnitude(Math.abs(x[i]), y[i]);
    }
    if (signs < 0) {
      for (int i = 0; i < count; i++) {
        result[i] = (float) signed(x[i], y[i], result[i]);
      }
    }
  }

  /** Returns whether any sign bit is set. A hard base gets a NaN, which the last pass notices. */
  private static boolean lookUp(double[] x, double[] r, double[] high, double[] low, int count) {
    long signs = 0;
    for (int i = 0; i < count; i++) {
      long signedBits = Double.doubleToRawLongBits(x[i]);
      signs |= signedBits;
      long bits = signedBits & Long.MAX_VALUE;
      long k = exponent(bits);
      int j = entry(bits);
      r[i] = isNormal(bits) ? remainder(bits, k, j) : Double.NaN;
      high[i] = mulAdd(asDouble(k), LN2_HIGH, LOG_HIGH[j]);
      low[i] = mulAdd(asDouble(k), LN2_LOW, LOG_LOW[j]);
    }
    return signs < 0;
  }

  private static void addLogOfRemainder(double[] r, double[] high, double[] low, int count) {
    for (int i = 0; i < count; i++) {
      double remainder = r[i];
      double tableHigh = high[i];
      low[i] = logLow(remainder, tableHigh, low[i]);
      high[i] = tableHigh + logHead(remainder);
    }
  }

  private static void exponentiate(
      double[] y, double[] high, double[] low, double[] rounded, double[] growth, int count) {
    for (int i = 0; i < count; i++) {
      double t = rounded(y[i], high[i], low[i]);
      growth[i] = growth(y[i], high[i], low[i], t);
      rounded[i] = t;
    }
  }

  /** Returns whether every result was in range. */
  private static boolean scale(double[] rounded, double[] result, int count) {
    long outside = 0;
    for (int i = 0; i < count; i++) {
      long n = whole(rounded[i]);
      outside |= (Steps.MOST - n) | (Steps.MOST + n);
      result[i] = Steps.scaled(n, result[i]);
    }
    return outside >= 0;
  }

  private static double magnitude(double x, double y) {
    long bits = Double.doubleToRawLongBits(x);
    long k = exponent(bits);
    int j = entry(bits);
    double r = remainder(bits, k, j);
    double tableHigh = mulAdd(asDouble(k), LN2_HIGH, LOG_HIGH[j]);
    double high = tableHigh + logHead(r);
    double low = logLow(r, tableHigh, mulAdd(asDouble(k), LN2_LOW, LOG_LOW[j]));
    double rounded = rounded(y, high, low);
    long n = whole(rounded);
    return isNormal(bits) && Steps.isInRange(n)
        ? Steps.scaled(n, growth(y, high, low, rounded))
        : Math.pow(x, y);
  }

  /** Good to about 2^-28 where a float can hold the result. */
  private static double roughMagnitude(double x, double y) {
    long bits = Double.doubleToRawLongBits(x);
    long k = exponent(bits);
    int j = entry(bits);
    double r = remainder(bits, k, j);
    double series = mulAdd(r, -0x1.0001f006dececp-2, 0x1.5556b20850121p-2);
    series = mulAdd(r, series, -0x1.fffffffed56e3p-2);
    double tabulated = mulAdd(asDouble(k), LN2_HIGH + LN2_LOW, LOG_HIGH[j] + LOG_LOW[j]);
    double product = y * mulAdd(r * r, series, r + tabulated);
    double rounded = mulAdd(product, Steps.PER_UNIT, ROUNDER);
    long n = whole(rounded);
    if (!isNormal(bits) || !Steps.isInRange(n)) {
      return Math.pow(x, y);
    }
    double s = mulAdd(rounded - ROUNDER, -(Steps.STEP_HIGH + Steps.STEP_LOW), product);
    double growth = mulAdd(s * s, mulAdd(s, 0x1.55557397cedddp-3, 0x1.000022084d4ap-1), s);
    double power = Steps.power(n);
    return mulAdd(power, growth, power);
  }

  /** Branches on y first, which is often the same along a block where the sign of x is not. */
  private static double signed(double x, double y, double magnitude) {
    double size = Math.abs(y);
    // From 2^52 to 2^53, a double's last bit is its units digit. Beyond that, all are even.
    double units = size < 0x1p52 ? size + 0x1p52 : size < 0x1p53 ? size : 0;
    if (size < 0x1p52 && units - 0x1p52 != size) {
      return x < 0 && x != Double.NEGATIVE_INFINITY ? Double.NaN : magnitude;
    }
    long sign = Double.doubleToRawLongBits(x) & (Double.doubleToRawLongBits(units) << 63);
    return Double.longBitsToDouble(Double.doubleToRawLongBits(magnitude) | sign);
  }

  private static double asDouble(long k) {
    return plusRounder(k) - ROUNDER;
  }

  private static boolean isNormal(long bits) {
    int field = (int) (bits >>> 52);
    return field > 0 && field < 2047;
  }

  private static long exponent(long bits) {
    return (bits - FIRST_BITS) >> 52;
  }

  private static int entry(long bits) {
    return (int) ((bits - FIRST_BITS) >> 45) & 127;
  }

  /** Exact when fused, and for floats: the inverse has only eight bits. */
  private static double remainder(long bits, long k, int j) {
    return mulAdd(Double.longBitsToDouble(bits - (k << 52)), INVERSE[j], -1);
  }

  private static double logHead(double r) {
    return mulAdd(-0.5 * r, r, r);
  }

  /** What {@code tableHigh + logHead(r)} lacks: two rounding errors and the terms from r^3 on. */
  private static double logLow(double r, double tableHigh, double tableLow) {
    double head = logHead(r);
    double headError = mulAdd(-0.5 * r, r, r - head);
    double sumError = (tableHigh - (tableHigh + head)) + head;
    double square = r * r;
    double even = mulAdd(square, 0x1.2495d420da1bbp-3, 0x1.999999955675dp-3);
    even = mulAdd(square, even, 0x1.5555555555561p-2);
    double odd = mulAdd(-0x1.0002211172707p-3, square, -0x1.5555555422586p-3);
    odd = mulAdd(odd, square, -0x1.ffffffffffffep-3);
    return mulAdd(square * r, mulAdd(r, odd, even), tableLow + headError + sumError);
  }

  private static double rounded(double y, double high, double low) {
    return mulAdd(y * Steps.PER_UNIT, high + low, ROUNDER);
  }

  private static double growth(double y, double high, double low, double rounded) {
    double n = rounded - ROUNDER;
    double s = mulAdd(y, high, n * -Steps.STEP_HIGH) + mulAdd(n, -Steps.STEP_LOW, y * low);
    return Steps.growth(s);
  }
}
