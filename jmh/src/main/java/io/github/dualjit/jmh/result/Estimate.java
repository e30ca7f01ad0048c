package io.github.dualjit.jmh.result;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;

/** A statistic of the rounds, which carries its bootstrap replicates through arithmetic. */
public final class Estimate {
  /** What was not measured. Arithmetic on it gives it again. */
  public static final Estimate MISSING = exactly(Double.NaN);

  private static final int REPLICATES = 2000;

  private final double value;
  private final double[] replicates;
  private final int rounds;

  private Estimate(double value, double[] replicates, int rounds) {
    this.value = value;
    this.replicates = replicates;
    this.rounds = rounds;
  }

  /** Returns a number that is taken as given. */
  public static Estimate exactly(double value) {
    double[] replicates = new double[REPLICATES];
    Arrays.fill(replicates, value);
    return new Estimate(value, replicates, Integer.MAX_VALUE);
  }

  /** Returns the median of the rounds. The same rounds always give the same interval. */
  public static Estimate medianOf(double... rounds) {
    if (rounds.length == 0) {
      return MISSING;
    }
    SplittableRandom random = new SplittableRandom(Arrays.hashCode(rounds));
    double[] replicates = new double[REPLICATES];
    double[] resample = new double[rounds.length];
    for (int i = 0; i < REPLICATES; i++) {
      Arrays.setAll(resample, unused -> rounds[random.nextInt(rounds.length)]);
      replicates[i] = median(resample);
    }
    return new Estimate(median(rounds), replicates, rounds.length);
  }

  /** Returns the geometric mean of those that were measured. */
  public static Estimate geometricMean(List<Estimate> all) {
    List<Estimate> known = all.stream().filter(Estimate::isKnown).toList();
    Estimate mean = known.isEmpty() ? MISSING : exactly(1);
    for (Estimate factor : known) {
      mean = mean.with(factor, (a, b) -> a * Math.pow(b, 1.0 / known.size()));
    }
    return mean;
  }

  public static double median(double... values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  public Estimate over(Estimate divisor) {
    return with(divisor, (a, b) -> a / b);
  }

  public Estimate over(double divisor) {
    return over(exactly(divisor));
  }

  private Estimate with(Estimate other, DoubleBinaryOperator operator) {
    double[] combined = new double[REPLICATES];
    Arrays.setAll(combined, i -> operator.applyAsDouble(replicates[i], other.replicates[i]));
    return new Estimate(
        operator.applyAsDouble(value, other.value), combined, Math.min(rounds, other.rounds));
  }

  public boolean isKnown() {
    return !Double.isNaN(value);
  }

  public double value() {
    return value;
  }

  /** Tells whether every part of this had more than one round. */
  public boolean hasInterval() {
    return isKnown() && rounds > 1 && rounds < Integer.MAX_VALUE;
  }

  /** Returns the lower end of the 95% percentile interval. */
  public double low() {
    return percentile(0.025);
  }

  /** Returns the upper end. */
  public double high() {
    return percentile(0.975);
  }

  private double percentile(double fraction) {
    double[] sorted = replicates.clone();
    Arrays.sort(sorted);
    return sorted[(int) (fraction * REPLICATES)];
  }
}
