package io.github.dualjit.cli.data;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;

/** Says which statistic of some rows another row holds, in every column and as rounded in print. */
final class Statistics {
  enum Kind {
    MEAN,
    SUM,
    SPREAD,
    /** A median, an extreme or a count, which an ordinary row may well equal. */
    RANK
  }

  private static final double ROUNDING = 0.01;

  private Statistics() {}

  /** Whether the row holds this statistic of the rows from {@code from} to before {@code to}. */
  static boolean holds(Kind kind, double[][] columns, int from, int to, int row) {
    return to - from >= 2
        && columns.length > 0
        && Arrays.stream(columns)
            .allMatch(column -> holds(kind, column, from, to - from, column[row]));
  }

  private static boolean holds(Kind kind, double[] column, int from, int count, double value) {
    DoubleSummaryStatistics all = Arrays.stream(column, from, from + count).summaryStatistics();
    double mean = all.getAverage();
    double squares =
        Arrays.stream(column, from, from + count).map(x -> (x - mean) * (x - mean)).sum();
    double variance = squares / (count - 1);
    double deviation = Math.sqrt(variance);
    DoubleStream expected =
        switch (kind) {
          case MEAN -> DoubleStream.of(mean);
          case SUM -> DoubleStream.of(all.getSum());
          case SPREAD ->
              DoubleStream.of(
                  deviation, Math.sqrt(squares / count), deviation / Math.sqrt(count), variance);
          case RANK ->
              DoubleStream.of(all.getMin(), all.getMax(), median(column, from, count), count);
        };
    // Far from zero, every row is within a hundredth of the mean.
    return expected.anyMatch(
        each ->
            Math.abs(value - each)
                <= ROUNDING * Math.min(Math.abs(each), 3 * deviation) + 4 * Math.ulp(each));
  }

  private static double median(double[] column, int from, int count) {
    double[] sorted = Arrays.stream(column, from, from + count).sorted().toArray();
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
  }
}
