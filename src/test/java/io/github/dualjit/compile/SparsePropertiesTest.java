package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.binding.Binding;
import io.github.dualjit.binding.Models;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.Kernel;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.runtime.KernelBase;
import io.github.dualjit.tree.Caps;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;

/** The sparse kernels of a random structured model, held to its written-out form. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class SparsePropertiesTest {
  private final Expectation.Tally tally = new Expectation.Tally();
  private final Set<String> models = new HashSet<>();
  private final Set<String> withLargerLayouts = new HashSet<>();

  @AfterProperty
  void fewEntriesWereForgiven() {
    tally.assertFewForgiven();
    // Writing out can fold a condition on real numbers, and so drop entries.
    assertTrue(withLargerLayouts.size() <= 0.03 * models.size(), withLargerLayouts::toString);
  }

  @Property(seed = "71", tries = 100)
  void jacobians(@ForAll long seed) {
    Random random = new Random(seed);
    follow(new RandomStructure(random, random.nextInt(4) == 0), Kind.SPARSE_JACOBIAN, random);
  }

  @Property(seed = "72", tries = 80)
  void hessiansAndLagrangians(@ForAll long seed) {
    Random random = new Random(seed);
    boolean isScalar = random.nextBoolean();
    follow(
        new RandomStructure(random, isScalar),
        isScalar ? Kind.SPARSE_HESSIAN : Kind.LAGRANGIAN,
        random);
  }

  private void follow(RandomStructure structure, Kind kind, Random random) {
    List<StructuredTrial> trials = StructuredTrial.of(structure, random);
    trials.removeIf(trial -> !trial.affords(kind));
    if (trials.isEmpty()) {
      return;
    }
    Variant variant = StructuredDefinitionTest.anyPath(random);
    variant =
        random.nextInt(4) == 0
            ? variant.with(Tuning.SlowPath.BACKWARD).with(NanMode.MASKED)
            : variant;
    Kernel kernel = kind.kernel(variant.compiler(), structure.model);
    for (StructuredTrial trial : trials) {
      Outcome outcome = trial.run(kind, kernel);
      String what = trial.describe(kind, variant);
      trial.expectation(kind, variant, tally).check(outcome);
      StructuredDefinitionTest.checkBits(outcome, variant.settings().nanMode(), what);
      if (trial.equals(trials.get(0))) {
        checkLayout(kind, trial, outcome.layout(), what);
      }
    }
  }

  /** Real data stays unknown there, as it is to a pattern. */
  private static Sparsity writtenOutLayout(Kind kind, StructuredTrial trial) {
    Binding trees = Models.binding(trial.model).writtenOut(Caps.STANDARD);
    Compiler compiler = Variant.STANDARD.with(Backend.INTERPRETER).compiler();
    return ((KernelBase) kind.kernel(compiler, (Model) Models.model(trees))).layout();
  }

  private void checkLayout(Kind kind, StructuredTrial trial, Sparsity actual, String what) {
    Sparsity expected = writtenOutLayout(kind, trial);
    List<Long> entries = keys(actual);
    assertEquals(List.copyOf(new TreeSet<>(entries)), entries, what);
    assertTrue(new HashSet<>(entries).containsAll(keys(expected)), what);
    String text = trial.structure.text;
    // An array entry that no output uses may add zeros to a Hessian.
    if (!(kind.isSecondOrder() && text.matches("(?s).*\\bh\\d+\\[.*"))) {
      models.add(text);
      if (!actual.equals(expected)) {
        withLargerLayouts.add(text);
      }
    }
  }

  private static List<Long> keys(Sparsity layout) {
    int[] rows = layout.rowIndices();
    return IntStream.range(0, rows.length)
        .mapToObj(entry -> (long) rows[entry] << 32 | layout.column(entry))
        .toList();
  }
}
