package io.github.dualjit.jmh.chart;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** A logarithmic axis from one round number to another, and the pixels that it spans. */
record Axis(List<BigDecimal> ticks, double from, double to) {
  static Axis covering(DoubleStream values, double from, double to) {
    DoubleSummaryStatistics range = values.summaryStatistics();
    int[] steps = range.getMax() / range.getMin() > 500 ? new int[] {1} : new int[] {1, 2, 5};
    List<BigDecimal> ticks = new ArrayList<>();
    for (int power = (int) Math.floor(Math.log10(range.getMin())) - 1; ; power++) {
      for (int step : steps) {
        BigDecimal tick = BigDecimal.valueOf(step, -power);
        if (tick.doubleValue() <= range.getMin()) {
          ticks.clear();
        }
        ticks.add(tick);
        if (tick.doubleValue() >= range.getMax() && ticks.size() > 1) {
          return new Axis(ticks, from, to);
        }
      }
    }
  }

  double pixel(double value) {
    double first = ticks.get(0).doubleValue();
    double last = ticks.get(ticks.size() - 1).doubleValue();
    return from + (to - from) * Math.log(value / first) / Math.log(last / first);
  }

  static String label(BigDecimal tick) {
    return String.format(Locale.ROOT, "%,." + Math.max(0, tick.scale()) + "f", tick);
  }
}
