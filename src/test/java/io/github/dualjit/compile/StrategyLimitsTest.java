package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.binding.Models;
import io.github.dualjit.derive.Differentiator;
import io.github.dualjit.derive.Seeds;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.graph.Budget;
import io.github.dualjit.graph.LogSumExp;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.text.Formula;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** {@code AUTO} compiles whatever one strategy does, for a bounded multiple of its work. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class StrategyLimitsTest {
  private static final List<Goal> GOALS =
      List.of(
          Goal.GRADIENT,
          Goal.SPARSE_JACOBIAN,
          Goal.SPARSE_HESSIAN,
          Goal.HESSIAN,
          Goal.LAGRANGIAN,
          Goal.HESSIAN_TIMES_VECTOR,
          Goal.VECTOR_TIMES_JACOBIAN);

  @Property(seed = "71", tries = 200)
  void autoFitsTheTightestLimitOfEitherStrategy(@ForAll long seed) {
    Random random = new Random(seed);
    Goal goal = GOALS.get(random.nextInt(GOALS.size()));
    Model some =
        random.nextInt(3) == 0
            ? RandomFamilies.of(random, random.nextInt(12), RandomModels.COMMON)
            : RandomModels.any(random);
    Model model =
        goal.weighted() || goal.listsValues()
            ? some
            : Model.of(some.outputs().subList(0, 1), some.variables(), some.parameters());
    Variant variant = Variant.random(random).with(Backend.INTERPRETER);
    for (Strategy strategy : List.of(Strategy.FORWARD, Strategy.REVERSE)) {
      int low = 0;
      int high = 1 << 16;
      while (high - low > 1) {
        int middle = (low + high) / 2;
        if (fits(variant.with(strategy), model, goal, middle)) {
          high = middle;
        } else {
          low = middle;
        }
      }
      for (int limit : new int[] {high, high + 1 + random.nextInt(high)}) {
        assertTrue(
            fits(variant.with(Strategy.AUTO), model, goal, limit),
            () -> model.outputs() + " " + goal + " in " + limit + " nodes");
      }
    }
  }

  private static boolean fits(Variant variant, Model model, Goal goal, int nodes) {
    try {
      variant.with(Limits.standard().withNodes(nodes)).compiler().kernel(model, goal);
      return true;
    } catch (IllegalArgumentException e) {
      assertTrue(String.valueOf(e.getMessage()).contains("withNodes"), e::toString);
      return false;
    }
  }

  @Example
  void aHessianThatIsQuadraticInReverseTakesLinearWorkAndLeavesNothingBehind() {
    for (int n : new int[] {1000, 4000}) {
      Model model = Formula.parse("n = " + n + "; sum(i = 1..n, x[i])*sum(j = 1..n, exp(a*j/n))");
      long[] forward = workAndNodes(model, Strategy.FORWARD);
      long[] auto = workAndNodes(model, Strategy.AUTO);
      assertTrue(auto[0] < 50 * forward[0], auto[0] + " against " + forward[0]);
      assertEquals(forward[1], auto[1]);
    }
  }

  @Example
  void anOrdinaryHessianIsBuiltOnce() {
    Model model = io.github.dualjit.Models.rosenbrock(2000);
    assertEquals(workAndNodes(model, Strategy.REVERSE)[0], workAndNodes(model, Strategy.AUTO)[0]);
  }

  private static long[] workAndNodes(Model model, Strategy strategy) {
    Settings settings = Settings.STANDARD;
    Budget budget = new Budget(settings.limits().nodes(), false);
    ModelLoader.Loaded loaded =
        new ModelLoader(Models.binding(model).writeOut(settings.caps()))
            .load(settings.arithmetic(), LogSumExp.Form.PLAIN, budget);
    new Differentiator(
            loaded.builder(), loaded.values(), loaded.variables(), Seeds.UNIT, Seeds.UNIT)
        .unmasked(strategy, true);
    return new long[] {budget.work(), loaded.builder().graph().size()};
  }
}
