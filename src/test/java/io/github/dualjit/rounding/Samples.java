package io.github.dualjit.rounding;

import io.github.dualjit.rounding.FloatFormat.Feature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;

/** Random formats, and the numbers at which rounding to a format is hardest. */
public final class Samples {
  private Samples() {}

  /** A rounder for every mode, with and without saturation. */
  public static List<Rounder> rounders(FloatFormat format) {
    List<Rounder> rounders = new ArrayList<>();
    for (RoundMode mode : RoundMode.values()) {
      rounders.add(format.rounder(mode, false));
      rounders.add(format.rounder(mode, true));
    }
    return rounders;
  }

  /** A possible format, often at the edge of what a double holds. */
  public static FloatFormat format(RandomGenerator random) {
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    int kind = random.nextInt(6);
    if (kind > 0) {
      features.add(Feature.SUBNORMALS);
    }
    if (kind > 1) {
      features.add(Feature.SIGNED);
    }
    if (kind > 3) {
      features.add(Feature.NEGATIVE_ZERO);
    }
    int precision = random.nextInt(1, random.nextBoolean() ? 6 : 54);
    int exponentBits = random.nextInt(1, 11);
    long top = (1L << (exponentBits + precision - 1)) - 1;
    if (top > 1 && random.nextBoolean()) {
      features.add(Feature.INFINITIES);
    }
    long[] nanCodes = {0, 1, (1L << (precision - 1)) - 1, random.nextLong(top)};
    int least = (1 << exponentBits) - 1 - Double.MAX_EXPONENT;
    int greatest = 1075 - precision + (kind > 0 ? 1 : 0);
    int usual = 1 << (exponentBits - 1);
    int[] biases = {least, greatest, random.nextInt(least, greatest), usual, usual - 1, 0};
    return FloatFormat.custom(
        exponentBits + precision - (kind > 1 ? 0 : 1),
        precision,
        biases[random.nextInt(biases.length)],
        Math.min(nanCodes[random.nextInt(nanCodes.length)], Math.max(top - 2, 0)),
        features);
  }

  /** Special numbers and ties, with their neighbours and negatives, in ascending order. */
  public static double[] inputs(FloatFormat format, RandomGenerator random, int draws) {
    DoubleStream.Builder seeds = DoubleStream.builder();
    seeds.add(0).add(Double.MIN_NORMAL).add(Double.MAX_VALUE).add(Double.NaN);
    double normal = Math.scalb(1.0, 1 - format.bias());
    for (double edge : new double[] {format.min(), normal, format.max()}) {
      double step = stepAt(format, edge);
      for (int halves = -2; halves <= 2; halves++) {
        seeds.add(edge + halves * (step / 2));
      }
    }
    int lowest = Math.getExponent(format.min()) - 3;
    int highest = Math.getExponent(format.max()) + 3;
    for (int i = 0; i < draws; i++) {
      double power = Math.scalb(1.0, random.nextInt(lowest, highest));
      double x = power * random.nextDouble(1, 2);
      double step = stepAt(format, x);
      double value = Math.floor(x / step) * step;
      seeds.add(power).add(x).add(value + step / 2).add(value + step * random.nextInt(16) / 16);
      seeds.add(Double.longBitsToDouble(random.nextLong() >>> random.nextInt(1, 64)));
      seeds.add(Math.scalb(format.min() * random.nextDouble(), -random.nextInt(70)));
    }
    double[] inputs =
        seeds
            .build()
            .flatMap(x -> DoubleStream.of(Math.nextDown(x), x, Math.nextUp(x)))
            .flatMap(x -> DoubleStream.of(x, -x))
            .toArray();
    Arrays.sort(inputs);
    return inputs;
  }

  private static double stepAt(FloatFormat format, double x) {
    int exponent = Math.getExponent(x) - format.precision() + 1;
    double finest = Math.scalb(1.0, 2 - format.precision() - format.bias());
    return Math.max(Math.scalb(1.0, exponent), finest);
  }
}
