package io.github.dualjit.cli.fit;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The range of values that one side of a panel shows. On a logarithmic one, its ends are powers of
 * ten's exponents.
 */
record Axis(double low, double high, boolean isLogarithmic) {
  private static final double MARGIN = 0.04;
  private static final double LARGEST = 1e307;

  /** A range around all the values that it can show. */
  static Axis covering(boolean isLogarithmic, double[]... series) {
    DoubleSummaryStatistics all =
        Arrays.stream(series)
            .flatMapToDouble(Arrays::stream)
            .map(value -> isLogarithmic ? Math.log10(value) : value)
            .filter(Double::isFinite)
            .summaryStatistics();
    double low = all.getCount() == 0 ? 0 : Math.max(-LARGEST, Math.min(LARGEST, all.getMin()));
    double high = all.getCount() == 0 ? 0 : Math.max(-LARGEST, Math.min(LARGEST, all.getMax()));
    double size = Math.max(Math.abs(low), Math.abs(high));
    double margin = high - low > 1e-13 * size ? MARGIN * (high - low) : MARGIN * size;
    margin = margin < 1 / LARGEST ? 1 : margin;
    return new Axis(low - margin, high + margin, isLogarithmic);
  }

  /** 0 at the low end and 1 at the high end. */
  double share(double value) {
    return ((isLogarithmic ? Math.log10(value) : value) - low) / (high - low);
  }

  boolean shows(double value) {
    return share(value) >= 0 && share(value) <= 1;
  }

  /** Evenly spaced on the page, from the least value shown to the greatest. */
  double[] spanning(double[] values, int intervals) {
    DoubleSummaryStatistics shown =
        Arrays.stream(values).filter(this::shows).map(this::share).summaryStatistics();
    return IntStream.rangeClosed(0, intervals)
        .mapToDouble(i -> at(shown.getMin() + (shown.getMax() - shown.getMin()) * i / intervals))
        .toArray();
  }

  double at(double share) {
    double place = low + (high - low) * share;
    return isLogarithmic ? Math.pow(10, place) : place;
  }

  /** Round values in the range: at most about one more than {@code intervals}. */
  List<Double> ticks(int intervals) {
    if (!isLogarithmic || high - low < 1) {
      return evenTicks(at(0), at(1), intervals);
    }
    int stride = (int) Math.ceil((high - low) / intervals);
    List<Double> ticks = new ArrayList<>();
    for (int exponent = Math.floorDiv((int) Math.floor(low), stride) * stride;
        exponent <= high;
        exponent += stride) {
      for (int digit : 3 * (high - low) <= intervals ? List.of(1, 2, 5) : List.of(1)) {
        ticks.add(BigDecimal.valueOf(digit, -exponent).doubleValue());
      }
    }
    return ticks.stream().filter(this::shows).toList();
  }

  private static List<Double> evenTicks(double low, double high, int intervals) {
    double least = (high - low) / intervals;
    int exponent = (int) Math.floor(Math.log10(least));
    double leading = least / Math.pow(10, exponent);
    int digit = leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10;
    double step = digit * Math.pow(10, exponent);
    List<Double> ticks = new ArrayList<>();
    for (long i = (long) Math.ceil(low / step);
        i <= (long) Math.floor(high / step) && ticks.size() <= intervals;
        i++) {
      ticks.add(BigDecimal.valueOf(i * digit, -exponent).doubleValue());
    }
    return ticks;
  }
}
