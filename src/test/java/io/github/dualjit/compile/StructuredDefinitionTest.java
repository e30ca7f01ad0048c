package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.Kernel;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;

/** Every kind of kernel of a random structured model gives what its written-out form defines. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class StructuredDefinitionTest {
  final Expectation.Tally tally = new Expectation.Tally();

  @AfterProperty
  void fewEntriesWereForgiven() {
    tally.assertFewForgiven();
  }

  @Property(seed = "61", tries = 150)
  void firstDerivativesFollowTheDefinition(@ForAll long seed) {
    follow(seed, false);
  }

  @Property(seed = "62", tries = 60)
  void secondDerivativesFollowTheDefinition(@ForAll long seed) {
    follow(seed, true);
  }

  @Property(seed = "69", tries = 100)
  void sweepsBackFollowTheDefinitionAtBadPoints(@ForAll long seed) {
    Random random = new Random(seed);
    RandomStructure structure = new RandomStructure(random, random.nextBoolean());
    List<Kind> kinds = new ArrayList<>(structure.kinds());
    kinds.retainAll(
        List.of(
            Kind.GRADIENT,
            Kind.JACOBIAN,
            Kind.VECTOR_TIMES_JACOBIAN,
            Kind.HESSIAN,
            Kind.HESSIAN_TIMES_VECTOR));
    Kind kind = kinds.get(random.nextInt(kinds.size()));
    Variant variant = anyPath(random).with(NanMode.MASKED).with(Tuning.SlowPath.BACKWARD);
    Kernel kernel = kind.kernel(variant.compiler(), structure.model);
    for (StructuredTrial trial : StructuredTrial.of(structure, random)) {
      if (trial.affords(kind)) {
        Outcome outcome = trial.run(kind, kernel);
        trial.expectation(kind, variant, tally).check(outcome);
        checkBits(outcome, NanMode.MASKED, trial.describe(kind, variant));
      }
    }
  }

  private void follow(long seed, boolean twice) {
    Random random = new Random(seed);
    RandomStructure structure = new RandomStructure(random, random.nextInt(4) > 0);
    List<StructuredTrial> trials = StructuredTrial.of(structure, random);
    NanMode mode = random.nextInt(4) == 0 ? NanMode.UNMASKED : NanMode.MASKED;
    List<Kind> kinds = new ArrayList<>(structure.kinds());
    kinds.removeIf(
        kind ->
            kind.isSecondOrder() != twice
                || trials.stream().noneMatch(trial -> trial.affords(kind)));
    Collections.shuffle(kinds, random);
    for (Kind kind : kinds.subList(0, Math.min(2, kinds.size()))) {
      Variant variant = anyPath(random).with(mode);
      // A dual's size is fixed when it is compiled.
      Kernel kernel = kind == Kind.DUAL ? null : kind.kernel(variant.compiler(), structure.model);
      for (StructuredTrial trial : trials) {
        if (trial.affords(kind)) {
          Outcome outcome =
              trial.run(
                  kind, kernel != null ? kernel : kind.kernel(variant.compiler(), trial.model));
          trial.expectation(kind, variant, tally).check(outcome);
          checkBits(outcome, mode, trial.describe(kind, variant));
        }
      }
    }
  }

  /** Binding skips the checks that cannot have changed, and writing out skips none. */
  @Property(seed = "67", tries = 150)
  void whatBindingAcceptsCanBeWrittenOutAndRun(@ForAll long seed) {
    Random random = new Random(seed);
    RandomStructure sound =
        new RandomStructure(random, random.nextBoolean(), RandomTerms.Style.DECLARED);
    StructuredTrial trial;
    try {
      trial = new StructuredTrial(sound.withSlip(), random, StructuredTrial.Numbers.ORDINARY);
    } catch (IllegalArgumentException refused) {
      assertTrue(
          refused.getMessage().matches("(?s)line \\d+.*(outside|defined).*"), refused::getMessage);
      return;
    }
    Kind kind = Kind.VECTOR_TIMES_JACOBIAN;
    Variant variant = anyPath(random).with(Backend.INTERPRETER);
    trial.expectation(kind, variant, tally).check(kind.evaluate(variant, trial.model, trial.point));
  }

  /** Whatever a narrow precision does differently, it stays near. */
  @Property(seed = "68", tries = 30)
  void narrowPrecisionsFollowTheDefinitionRoughly(@ForAll long seed) {
    Random random = new Random(seed);
    RandomStructure structure = new RandomStructure(random, true);
    StructuredTrial trial =
        new StructuredTrial(structure, random, StructuredTrial.Numbers.ORDINARY);
    Kind kind = random.nextBoolean() ? Kind.GRADIENT : Kind.HESSIAN_TIMES_VECTOR;
    Variant wide = anyPath(random);
    Variant narrow =
        wide.with(
            random.nextBoolean()
                ? Precision.FLOAT32
                : Precision.emulating(FloatFormat.BINARY32.rounder(RoundMode.TIES_TO_EVEN, false)));
    Outcome expected = kind.evaluate(wide, trial.model, trial.point);
    Outcome actual = kind.evaluate(narrow, trial.model, trial.point);
    for (Function<Outcome, double[]> part :
        List.<Function<Outcome, double[]>>of(Outcome::values, Outcome::first, Outcome::second)) {
      double size = Arrays.stream(part.apply(expected)).map(Math::abs).max().orElse(0);
      if (!Double.isFinite(size)) {
        return;
      }
      assertArrayEquals(
          part.apply(expected),
          part.apply(actual),
          1e-3 * (1 + size),
          () -> trial.describe(kind, narrow));
    }
  }

  static Variant anyPath(Random random) {
    Variant variant =
        Variant.random(random).with(Precision.FLOAT64).with(Variant.anyBackend(random));
    variant = random.nextBoolean() ? variant.looped() : variant;
    variant = random.nextInt(4) == 0 ? variant.split() : variant;
    variant = random.nextInt(5) == 0 ? variant.coloured() : variant;
    return random.nextInt(8) == 0 ? variant.with(Tuning.SlowPath.ALWAYS) : variant;
  }

  /** NaNs stay preferred, and masked zeros are positive. */
  static void checkBits(Outcome outcome, NanMode mode, String what) {
    for (double value : outcome.values()) {
      KernelPropertiesTest.assertPreferred(value, what);
    }
    for (double[] derivatives : List.of(outcome.first(), outcome.second())) {
      for (double derivative : derivatives) {
        KernelPropertiesTest.assertPreferred(derivative, what);
        if (mode == NanMode.MASKED) {
          assertNotEquals(-0.0, derivative, what);
        }
      }
    }
  }

  @Property(seed = "63", tries = 40)
  void eachRowOfABatchFollowsTheDefinition(@ForAll long seed) {
    Random random = new Random(seed);
    RandomStructure structure = new RandomStructure(random, random.nextBoolean());
    Variant variant = anyPath(random);
    StructuredTrial.Numbers[] all = StructuredTrial.Numbers.values();
    StructuredTrial trial = new StructuredTrial(structure, random, all[random.nextInt(all.length)]);
    Point point = trial.point;
    int n = point.x().length;
    int m = point.weights().length;
    if (n == 0 || !trial.affords(Kind.HESSIAN)) {
      return;
    }
    int varied = random.nextInt(n);
    Variable variable = trial.model.variables().get(varied);
    BatchKernel batch =
        variant
            .compiler()
            .batch(trial.model, List.of(variable.name()))
            .withParameters(point.parameters());
    double[] shared = new double[n - 1];
    Arrays.setAll(shared, i -> point.x()[i < varied ? i : i + 1]);
    int rows = 1 + random.nextInt(40);
    int row = random.nextInt(rows);
    double[][] columns = {new double[rows]};
    Arrays.setAll(columns[0], i -> i == row ? point.x()[varied] : Point.special(random));
    double[] values = Kind.blank(rows * m);
    double[][] partials = new double[n][];
    Arrays.setAll(partials, v -> Kind.blank(rows * m));
    batch.evaluate(shared, columns, values, partials);

    double[] jacobian = new double[m * n];
    Arrays.setAll(jacobian, i -> partials[i % n][row * m + i / n]);
    Sparsity layout = Kind.JACOBIAN.evaluate(Variant.STANDARD, trial.model, point).layout();
    Outcome outcome =
        new Outcome(
            Arrays.copyOfRange(values, row * m, (row + 1) * m), jacobian, new double[0], layout);
    trial.expectation(Kind.JACOBIAN, variant, tally).check(outcome);
    checkBits(outcome, variant.settings().nanMode(), trial.describe("batch", variant));
    double[] alone = Kind.blank(rows * m);
    batch.evaluate(shared, columns, alone);
    assertArrayEquals(values, alone, () -> trial.describe("batch", variant));
    assertEquals(m, batch.outputCount());
  }
}
