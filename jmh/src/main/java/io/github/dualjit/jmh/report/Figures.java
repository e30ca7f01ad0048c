package io.github.dualjit.jmh.report;

import io.github.dualjit.jmh.result.Estimate;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Writes numbers to three digits. */
public final class Figures {
  static final String NONE = "–";

  private Figures() {}

  static String number(double value) {
    if (!Double.isFinite(value)) {
      return NONE;
    }
    BigDecimal rounded = new BigDecimal(value).round(new MathContext(3));
    int decimals = value == 0 ? 0 : Math.max(0, rounded.scale() - rounded.precision() + 3);
    return String.format(Locale.ROOT, "%,." + decimals + "f", rounded);
  }

  static String number(Estimate estimate) {
    return number(estimate.value());
  }

  /** Writes a number that is exact, such as a target or a count. */
  static String exact(double value) {
    int decimals = Math.max(0, BigDecimal.valueOf(value).stripTrailingZeros().scale());
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  static String withInterval(Estimate estimate) {
    return estimate.hasInterval()
        ? number(estimate) + " (" + number(estimate.low()) + "–" + number(estimate.high()) + ")"
        : number(estimate);
  }

  /** Writes nanoseconds in a unit that suits them. */
  public static String duration(double nanos) {
    if (!Double.isFinite(nanos)) {
      return NONE;
    }
    List<String> units = List.of("ns", "µs", "ms", "s");
    int unit = 0;
    double scaled = nanos;
    for (; scaled >= 999.5 && unit < units.size() - 1; unit++) {
      scaled /= 1000;
    }
    return number(scaled) + " " + units.get(unit);
  }

  static String code(String id) {
    return "`" + id + "`";
  }
}
