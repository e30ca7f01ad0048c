package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;

/** Where a value survives the range, its derivatives are those of wide arithmetic. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class RangePropertiesTest {
  private static final int POINTS = 24;

  private int compared;
  private int extreme;

  @AfterProperty
  void manyCasesCountedAndLeftTheRange() {
    assertTrue(compared > 2000 && extreme > 200, () -> extreme + " of " + compared);
  }

  @Property(seed = "151", tries = 600)
  void inDoubles(@ForAll long seed) {
    compare(new Random(seed), Precision.FLOAT64, Double.MIN_NORMAL, 1e-9);
  }

  @Property(seed = "152", tries = 600)
  void inFloats(@ForAll long seed) {
    compare(new Random(seed), Precision.FLOAT32, Float.MIN_NORMAL, 1e-3);
  }

  private void compare(Random random, Precision precision, double least, double tolerance) {
    Model some = RandomModels.of(random, TermSizes.OPS, RandomModels.PLAIN_CONSTANTS, 30);
    Model model = Model.of(some.outputs().subList(0, 1), some.variables(), some.parameters());
    Model compiled =
        random.nextBoolean()
            ? model
            : Formula.parse("var x, y, z; param p; " + model.outputs().get(0));
    Kind kind = random.nextBoolean() ? Kind.GRADIENT : Kind.HESSIAN;
    Variant variant =
        Variant.STANDARD
            .with(Variant.anyBackend(random))
            .with(List.of(Strategy.values()).get(random.nextInt(3)));
    Function<Point, Kind.Call> narrow = kind.compile(variant.with(precision).compiler(), compiled);
    Function<Point, Kind.Call> wide =
        kind.compile(
            Variant.STANDARD.with(Backend.INTERPRETER).with(Precision.WIDE).compiler(), model);
    for (int i = 0; i < POINTS; i++) {
      Point point =
          new Point(extremes(random, 3, least), extremes(random, 1, least), null, new double[1]);
      Outcome actual = narrow.apply(point).run();
      Outcome expected = wide.apply(point).run();
      double value = expected.values()[0];
      if (!(Math.abs(actual.values()[0] - value) <= tolerance / 1000 * Math.abs(value) + least)) {
        continue;
      }
      TermSizes sizes = new TermSizes(model, point, least);
      if (!sizes.isRegular()
          || sizes.productUnderflows()
          || (precision.equals(Precision.FLOAT32) && sizes.cancels())) {
        continue;
      }
      compared++;
      extreme += Arrays.stream(point.x()).anyMatch(x -> Math.abs(x) > 1 / Math.sqrt(least)) ? 1 : 0;
      Supplier<String> what =
          () ->
              compiled
                  + " at "
                  + point
                  + " gives "
                  + Arrays.toString(actual.first())
                  + Arrays.toString(actual.second())
                  + ", not "
                  + Arrays.toString(expected.first())
                  + Arrays.toString(expected.second())
                  + variant.settings().strategy();
      check(expected.first(), actual.first(), sizes::first, tolerance, least, what);
      check(expected.second(), actual.second(), sizes::second, tolerance, least, what);
    }
  }

  private static void check(
      double[] expected,
      double[] actual,
      IntToDoubleFunction logSize,
      double tolerance,
      double least,
      Supplier<String> what) {
    for (int i = 0; i < expected.length; i++) {
      double allowed = Math.exp(logSize.applyAsDouble(i) + Math.log(tolerance)) + least;
      boolean overflows = !(Math.abs(expected[i]) + allowed < 1 / least);
      assertTrue(overflows || Math.abs(expected[i] - actual[i]) <= allowed, what);
    }
  }

  /** Ordinary numbers, those whose exponentials are extreme, and extreme ones. */
  private static double[] extremes(Random random, int count, double least) {
    double reach = -Math.log(least);
    double[] numbers = new double[count];
    for (int i = 0; i < count; i++) {
      double size =
          switch (random.nextInt(3)) {
            case 0 -> random.nextDouble(0.5, 2);
            case 1 -> random.nextDouble(0.3, 1.2) * reach;
            default -> Math.exp(random.nextDouble(-1, 1) * reach);
          };
      size = least == Float.MIN_NORMAL ? (float) size : size;
      numbers[i] = random.nextInt(3) == 0 ? -size : size;
    }
    return numbers;
  }
}
