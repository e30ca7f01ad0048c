package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.binding.Models;
import io.github.dualjit.derive.Derivatives;
import io.github.dualjit.derive.Differentiator;
import io.github.dualjit.derive.EntryCount;
import io.github.dualjit.expr.Model;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.LogSumExp;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.text.Formula;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** The count by which a matrix is refused must never be too high, and must be cheap. */
class EntryCountTest {
  private static ModelLoader.Loaded load(Model model) {
    return new ModelLoader(Models.binding(model).writeOut(Settings.STANDARD.caps()))
        .load(Settings.STANDARD.arithmetic(), LogSumExp.Form.PLAIN, Budget.unlimited());
  }

  @Property(seed = "72", tries = 3000, shrinking = ShrinkingMode.OFF)
  void itIsALowerBound(@ForAll long seed) {
    Random random = new Random(seed);
    Model model =
        random.nextInt(8) == 0
            ? RandomFamilies.of(random, random.nextInt(24), RandomModels.ALL)
            : RandomModels.any(random);
    for (Goal goal : List.of(Goal.SPARSE_JACOBIAN, Goal.LAGRANGIAN)) {
      for (Strategy strategy : List.of(Strategy.FORWARD, Strategy.REVERSE)) {
        ModelLoader.Loaded loaded = load(model);
        int[] roots = loaded.roots(goal, false);
        long counted =
            new EntryCount(loaded.builder().graph(), roots, loaded.variables(), goal.weighted())
                .upTo(Long.MAX_VALUE);
        Derivatives built =
            new Differentiator(
                    loaded.builder(),
                    roots,
                    loaded.variables(),
                    Objects.requireNonNull(goal.first()),
                    goal.second())
                .unmasked(strategy, true);
        int entries = (goal.weighted() ? built.second() : built.first()).size();
        assertTrue(counted <= entries, () -> model.outputs() + " " + goal + strategy);
      }
    }
  }

  @Example
  void aFullBlockAmongManyOtherVariablesIsFound() {
    ModelLoader.Loaded loaded =
        load(Formula.parse("sum(i = 1..50000, a[i]^2) + log(sum(i = 1..2000, exp(x[i])))"));
    assertTrue(count(loaded).toPass(1_900_000) > 1_900_000);
  }

  @Example
  void aSparseMatrixTakesNoSweep() {
    ModelLoader.Loaded loaded = load(io.github.dualjit.Models.rosenbrock(20_000));
    Budget budget = loaded.builder().graph().budget();
    long before = budget.work();
    assertEquals(0, count(loaded).toPass(50_000_000));
    assertEquals(before, budget.work());
  }

  private static EntryCount count(ModelLoader.Loaded loaded) {
    return new EntryCount(loaded.builder().graph(), loaded.values(), loaded.variables(), true);
  }
}
