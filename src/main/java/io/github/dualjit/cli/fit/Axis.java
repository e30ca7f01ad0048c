package io.github.dualjit.cli.fit;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** The range of values that one side of a panel shows. */
record Axis(double low, double high) {
  private static final double MARGIN = 0.04;
  private static final double LARGEST = 1e307;

  /** A range around all the finite values. */
  static Axis covering(double[]... series) {
    DoubleSummaryStatistics all =
        Arrays.stream(series)
            .flatMapToDouble(Arrays::stream)
            .filter(Double::isFinite)
            .summaryStatistics();
    double low = all.getCount() == 0 ? 0 : Math.max(-LARGEST, Math.min(LARGEST, all.getMin()));
    double high = all.getCount() == 0 ? 0 : Math.max(-LARGEST, Math.min(LARGEST, all.getMax()));
    double size = Math.max(Math.abs(low), Math.abs(high));
    double margin = high - low > 1e-13 * size ? MARGIN * (high - low) : MARGIN * size;
    margin = margin < 1 / LARGEST ? 1 : margin;
    return new Axis(low - margin, high + margin);
  }

  /** 0 at the low end and 1 at the high end. */
  double share(double value) {
    return (value - low) / (high - low);
  }

  /** Round values in the range: at most one more than {@code intervals}. */
  List<Double> ticks(int intervals) {
    double least = (high - low) / intervals;
    int exponent = (int) Math.floor(Math.log10(least));
    double leading = least / Math.pow(10, exponent);
    int digit = leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10;
    double step = digit * Math.pow(10, exponent);
    List<Double> ticks = new ArrayList<>();
    for (long i = (long) Math.ceil(low / step); i <= (long) Math.floor(high / step); i++) {
      ticks.add(BigDecimal.valueOf(i * digit, -exponent).doubleValue());
    }
    return ticks;
  }
}
