package io.github.dualjit.cli.common;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Writes numbers for people, the same in every locale. JSON keeps every digit instead. */
public final class Digits {
  private static final int READABLE = 12;

  private Digits() {}

  /** Twelve digits, which hide the last bits' noise: 24.199999999999996 shows as 24.2. */
  public static String of(double value) {
    return of(value, READABLE);
  }

  /** At most that many significant digits, as text that a formula can hold. */
  public static String of(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    if (value == 0) {
      return "0";
    }
    BigDecimal rounded =
        new BigDecimal(value)
            .round(new MathContext(digits, RoundingMode.HALF_EVEN))
            .stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    return exponent >= -4 && exponent < Math.max(digits, 6)
        ? rounded.toPlainString()
        : rounded.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
  }

  /** A count with its noun: "1 row", "20,000 rows". */
  public static String count(long count, String noun) {
    return grouped(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** A whole number with commas between its thousands. */
  public static String grouped(long count) {
    return count < 1000 ? Long.toString(count) : String.format(Locale.ROOT, "%,d", count);
  }
}
