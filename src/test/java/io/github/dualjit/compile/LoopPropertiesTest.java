package io.github.dualjit.compile;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.op.Op;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Loops change no bit of a result. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class LoopPropertiesTest {
  private static final int[] SHORT = {0, 1, 2, 3, 5, 8, 15, 16, 17, 33, 63, 64, 65};
  private static final int[] LONG = {255, 256, 257, 511, 512, 513, 1023, 1024, 1025};

  @Property(seed = "41", tries = 300)
  void loopedEqualsUnrolledOnShortFamilies(@ForAll long seed) {
    compareOnFamilies(seed, SHORT);
  }

  @Property(seed = "42", tries = 40)
  void loopedEqualsUnrolledAroundBlockBoundaries(@ForAll long seed) {
    compareOnFamilies(seed, LONG);
  }

  @Property(seed = "43", tries = 300)
  void loopedEqualsUnrolledOnRandomGraphs(@ForAll long seed) {
    Random random = new Random(seed);
    Model model = RandomModels.any(random);
    List<Point> points = List.of(Point.ordinary(model, random), Point.awkward(model, random));
    compare(seed, random, model, points);
  }

  private static void compareOnFamilies(long seed, int[] lengths) {
    Random random = new Random(seed);
    List<Op> ops =
        List.of(RandomModels.TAME, RandomModels.COMMON, RandomModels.ALL).get(random.nextInt(3));
    Model model = RandomFamilies.of(random, lengths[random.nextInt(lengths.length)], ops);
    List<Point> points =
        List.of(
            Point.ordinary(model, random),
            Point.withOneSpecial(model, random),
            Point.withOneSpecial(model, random),
            Point.ordinary(model, random));
    compare(seed, random, model, points);
  }

  private static void compare(long seed, Random random, Model model, List<Point> points) {
    List<Kind> kinds = Kind.possibleFor(model);
    Kind kind = kinds.get(random.nextInt(kinds.size()));
    Variant drawn = Variant.random(random);
    // Emulation unrolls its sums, which makes a long family slow to compile.
    boolean slow =
        drawn.settings().precision().rounder().isPresent() && model.parameters().size() > 100;
    Variant variant = slow ? drawn.with(Precision.FLOAT32) : drawn;
    Function<Point, Kind.Call> unrolled =
        kind.compile(variant.unrolled().with(Backend.INTERPRETER).compiler(), model);
    Variant looped = random.nextBoolean() ? variant.looped() : variant;
    for (Variant other :
        List.of(
            random.nextInt(4) == 0 ? looped.split() : looped, looped.with(Backend.INTERPRETER))) {
      Function<Point, Kind.Call> kernel = kind.compile(other.compiler(), model);
      for (Point point : points) {
        Outcome expected = unrolled.apply(point).run();
        Outcome actual = kernel.apply(point).run();
        if (!variant.settings().isMasked()) {
          expected = expected.withPositiveZeros();
          actual = actual.withPositiveZeros();
        }
        expected.assertSameBits(
            actual, () -> kind + ", seed " + seed + ", " + other + ", " + point);
      }
    }
  }
}
