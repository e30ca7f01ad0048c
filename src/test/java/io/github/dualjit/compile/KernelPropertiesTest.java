package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** What holds bit for bit between kernels, on random graphs at awkward points. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class KernelPropertiesTest {
  private static final int POINTS = 8;

  @Property(seed = "21", tries = 500)
  void bytecodeEqualsTheInterpreterHoweverItIsSplit(@ForAll long seed) {
    Random random = new Random(seed);
    Model model = RandomModels.any(random);
    Kind kind = anyKind(model, random);
    Variant variant = Variant.random(random);
    Function<Point, Kind.Call> interpreted =
        kind.compile(variant.with(Backend.INTERPRETER).compiler(), model);
    for (Variant other : List.of(variant, variant.split())) {
      Function<Point, Kind.Call> generated = kind.compile(other.compiler(), model);
      for (int i = 0; i < POINTS; i++) {
        Point point = i == 0 ? Point.ordinary(model, random) : Point.awkward(model, random);
        interpreted
            .apply(point)
            .run()
            .assertSameBits(
                generated.apply(point).run(), () -> describe(kind, other, model, point));
      }
    }
  }

  @Property(seed = "22", tries = 60)
  void everyKindReturnsTheSameValue(@ForAll long seed) {
    Random random = new Random(seed);
    Model model =
        random.nextBoolean()
            ? RandomModels.any(random)
            : RandomFamilies.of(random, random.nextInt(40), RandomModels.COMMON);
    Variant variant = Variant.random(random);
    List<Point> points = List.of(Point.ordinary(model, random), Point.awkward(model, random));
    Function<Point, Kind.Call> value = Kind.VALUE.compile(variant.compiler(), model);
    for (Kind kind : Kind.possibleFor(model)) {
      if (kind != Kind.LAGRANGIAN) {
        Function<Point, Kind.Call> kernel = kind.compile(variant.compiler(), model);
        for (Point point : points) {
          assertArrayEquals(
              value.apply(point).run().values(),
              kernel.apply(point).run().values(),
              () -> describe(kind, variant, model, point));
        }
      }
    }
  }

  @Property(seed = "23", tries = 300)
  void nansStayPreferredAndMaskedZerosArePositive(@ForAll long seed) {
    Random random = new Random(seed);
    Model model = RandomModels.any(random);
    Kind kind = anyKind(model, random);
    Variant variant = Variant.random(random).with(Variant.anyBackend(random));
    Function<Point, Kind.Call> kernel = kind.compile(variant.compiler(), model);
    for (int i = 0; i < POINTS; i++) {
      Point point = Point.awkward(model, random);
      Outcome outcome = kernel.apply(point).run();
      for (double value : outcome.values()) {
        assertPreferred(value, describe(kind, variant, model, point));
      }
      for (double[] derivatives : List.of(outcome.first(), outcome.second())) {
        for (double derivative : derivatives) {
          assertPreferred(derivative, describe(kind, variant, model, point));
          if (variant.settings().nanMode() == NanMode.MASKED) {
            assertNotEquals(-0.0, derivative, () -> describe(kind, variant, model, point));
          }
        }
      }
    }
  }

  @Property(seed = "24", tries = 200)
  void emulatedBinary32EqualsSinglePrecision(@ForAll long seed) {
    Random random = new Random(seed);
    Model model = RandomModels.of(random, RandomModels.EXACT, RandomModels.ANY_CONSTANTS, 30);
    Kind kind = anyKind(model, random);
    // With a mask, only single precision is rescued.
    Variant single = Variant.random(random).with(Precision.FLOAT32).with(NanMode.UNMASKED);
    Variant emulated =
        single
            .with(Variant.anyBackend(random))
            .with(Precision.emulating(FloatFormat.BINARY32.rounder(RoundMode.TIES_TO_EVEN, false)));
    Function<Point, Kind.Call> expected = kind.compile(single.compiler(), model);
    Function<Point, Kind.Call> actual = kind.compile(emulated.compiler(), model);
    for (int i = 0; i < POINTS; i++) {
      Point point = i < 4 ? Point.of(model, random::nextGaussian) : Point.awkward(model, random);
      expected
          .apply(point)
          .run()
          .withPositiveZeros()
          .assertSameBits(
              actual.apply(point).run().withPositiveZeros(),
              () -> describe(kind, emulated, model, point));
    }
  }

  static void assertPreferred(double number, String what) {
    if (Double.isNaN(number)) {
      assertEquals(0x7ff8L << 48, Double.doubleToRawLongBits(number) & Long.MAX_VALUE, what);
    }
  }

  static Kind anyKind(Model model, Random random) {
    List<Kind> kinds = Kind.possibleFor(model);
    return kinds.get(random.nextInt(kinds.size()));
  }

  static String describe(Kind kind, Variant variant, Model model, Point point) {
    return kind + " of " + model.outputs() + " at " + point + " with " + variant;
  }
}
