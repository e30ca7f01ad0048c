package io.github.dualjit.compile;

import io.github.dualjit.expr.Model;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

/** All that a kernel of any kind is given: a direction by variable, and a weight by output. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Point(double[] x, double[] parameters, double[] direction, double[] weights) {
  private static final double[] SPECIAL = {
    0.0, 0.0, -0.0, 1, -1, 2, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };

  public static Point of(Model model, DoubleSupplier numbers) {
    return new Point(
        take(numbers, model.variables().size()),
        take(numbers, model.parameters().size()),
        take(numbers, model.variables().size()),
        take(numbers, model.outputCount()));
  }

  /** Numbers near 1, which a float can hold. */
  public static Point ordinary(Model model, Random random) {
    return of(model, () -> ordinary(random));
  }

  static double ordinary(Random random) {
    return (float) ((0.2 + 1.5 * random.nextDouble()) * (random.nextInt(4) == 0 ? -1 : 1));
  }

  /** Many zeros, ties, infinities and NaNs. */
  static Point awkward(Model model, Random random) {
    return of(model, () -> random.nextBoolean() ? ordinary(random) : special(random));
  }

  static double special(Random random) {
    return SPECIAL[random.nextInt(SPECIAL.length)];
  }

  /** Ordinary but for one variable, often the first or the last. */
  static Point withOneSpecial(Model model, Random random) {
    Point point = ordinary(model, random);
    int last = point.x.length - 1;
    int[] places = {0, last, random.nextInt(last + 1), random.nextInt(last + 1)};
    point.x[places[random.nextInt(places.length)]] = special(random);
    return point;
  }

  private static double[] take(DoubleSupplier numbers, int count) {
    return DoubleStream.generate(numbers).limit(count).toArray();
  }

  @Override
  public String toString() {
    return x.length > 8
        ? "a point of " + x.length + " variables"
        : Arrays.deepToString(new double[][] {x, parameters, direction, weights});
  }
}
