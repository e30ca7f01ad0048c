package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.Kernel;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Strategy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** What holds bit for bit between the kernels of a random structured model. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class StructuredBitsTest {
  private static final int MOST_SHARED_STEPS = 1_500_000;

  private static Variant anyVariant(Random random) {
    Variant variant = Variant.random(random);
    return random.nextBoolean() ? variant.looped() : variant;
  }

  /** In a random order. A dual with a partial for each variable cannot be bound to other sizes. */
  private static List<Kind> kinds(List<StructuredTrial> trials, Random random) {
    List<Kind> kinds = new ArrayList<>(trials.get(0).structure.kinds());
    kinds.removeIf(
        kind -> kind == Kind.DUAL || trials.stream().noneMatch(trial -> trial.affords(kind)));
    Collections.shuffle(kinds, random);
    return kinds;
  }

  @Property(seed = "64", tries = 70)
  void bytecodeEqualsTheInterpreterHoweverItIsSplitOrRebound(@ForAll long seed) {
    Random random = new Random(seed);
    RandomStructure structure = new RandomStructure(random, random.nextInt(4) > 0);
    List<StructuredTrial> trials = StructuredTrial.of(structure, random);
    Kind kind = kinds(trials, random).get(0);
    Variant variant = anyVariant(random);
    Variant other = random.nextInt(3) == 0 ? variant.split() : variant;
    Kernel interpreted = kind.kernel(variant.with(Backend.INTERPRETER).compiler(), structure.model);
    Kernel rebound = null;
    for (StructuredTrial trial : trials) {
      if (trial.affords(kind)) {
        rebound =
            rebound == null
                ? kind.kernel(other.compiler(), trial.model)
                : rebound.withData(trial.data);
        Outcome expected = trial.run(kind, interpreted);
        Kind.Call call = kind.prepare(rebound, trial.point);
        expected.assertSameBits(call.run(), () -> trial.describe(kind, other));
        expected.assertSameBits(call.run(), () -> trial.describe(kind + " again", other));
      }
    }
  }

  @Property(seed = "65", tries = 20)
  void everyKindReturnsTheSameValue(@ForAll long seed) {
    Random random = new Random(seed);
    RandomStructure structure = new RandomStructure(random, random.nextInt(4) > 0);
    Variant variant = anyVariant(random);
    Kernel value = Kind.VALUE.kernel(variant.compiler(), structure.model);
    List<StructuredTrial> trials = StructuredTrial.of(structure, random).subList(0, 3);
    List<Kind> kinds = kinds(trials, random);
    kinds.removeAll(List.of(Kind.VALUE, Kind.LAGRANGIAN));
    for (Kind kind : kinds.subList(0, Math.min(4, kinds.size()))) {
      Kernel kernel = kind.kernel(variant.compiler(), structure.model);
      for (StructuredTrial trial : trials) {
        if (trial.affords(kind)) {
          assertArrayEquals(
              trial.run(Kind.VALUE, value).values(),
              trial.run(kind, kernel).values(),
              () -> trial.describe(kind, variant));
        }
      }
    }
  }

  /**
   * Too large to write out, so the sweep back, whose chunks add apart, is held to the one forward.
   */
  @Property(seed = "66", tries = 12)
  void longLoopsDoNotDependOnTheExecutor(@ForAll long seed) {
    Random random = new Random(seed);
    RandomStructure structure;
    Map<String, Integer> sizes;
    do {
      structure = new RandomStructure(random, random.nextInt(4) > 0, RandomTerms.Style.DECLARED);
      sizes = structure.sizes();
      sizes.put("n", 17_000 + random.nextInt(30_000));
    } while (structure.isConstant("n") || structure.steps(sizes) > MOST_SHARED_STEPS);
    Model model = structure.model.withData(structure.data(sizes, () -> Point.ordinary(random)));
    Point point = Point.ordinary(model, random);
    Variant variant = anyVariant(random).with(Strategy.AUTO).with(Precision.FLOAT64);
    String what = variant + " of\n" + structure.text + "\nwith " + sizes;
    Outcome forward = onAnyThreads(Kind.JACOBIAN_TIMES_VECTOR, variant, model, point, what);
    // Where these are not finite, the slow path would take a sweep for each variable.
    if (!Double.isFinite(
        dot(forward.first(), point.weights(), true)
            + dot(forward.values(), point.weights(), true))) {
      return;
    }
    Outcome back = onAnyThreads(Kind.VECTOR_TIMES_JACOBIAN, variant, model, point, what);
    assertArrayEquals(forward.values(), back.values(), what);
    assertEquals(
        dot(forward.first(), point.weights(), false),
        dot(back.first(), point.direction(), false),
        1e-9 * (1 + dot(back.first(), point.direction(), true)),
        what);
    if (structure.isScalar) {
      onAnyThreads(Kind.HESSIAN_TIMES_VECTOR, variant, model, point, what);
    }
  }

  private static Outcome onAnyThreads(
      Kind kind, Variant variant, Model model, Point point, String what) {
    Kernel kernel = kind.kernel(variant.compiler(), model);
    Outcome alone = kind.prepare(kernel, point).run();
    for (Executor executor : List.<Executor>of(Runnable::run, ForkJoinPool.commonPool())) {
      alone.assertSameBits(
          kind.prepare(kernel.withExecutor(executor), point).run(), () -> kind + " with " + what);
    }
    return alone;
  }

  private static double dot(double[] a, double[] b, boolean ofSizes) {
    double total = 0;
    for (int i = 0; i < a.length; i++) {
      total += ofSizes ? Math.abs(a[i] * b[i]) : a[i] * b[i];
    }
    return total;
  }
}
