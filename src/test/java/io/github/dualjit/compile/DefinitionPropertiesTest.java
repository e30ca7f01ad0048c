package io.github.dualjit.compile;

import static io.github.dualjit.compile.KernelPropertiesTest.anyKind;
import static io.github.dualjit.compile.KernelPropertiesTest.describe;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.TreeEvaluator;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.op.Op;
import io.github.dualjit.op.Ops;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import org.hipparchus.analysis.differentiation.DerivativeStructure;

/**
 * Every kind, strategy and path gives what the definition does. So forward agrees with reverse,
 * sparse with dense, each product with its matrix, and the fast path with the masks.
 */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class DefinitionPropertiesTest {
  private static final int POINTS = 8;

  private final Expectation.Tally tally = new Expectation.Tally();

  @AfterProperty
  void fewEntriesWereForgiven() {
    tally.assertFewForgiven();
  }

  @Property(seed = "31", tries = 1000)
  void maskedFirstDerivativesFollowTheDefinition(@ForAll long seed) {
    follow(seed, NanMode.MASKED, false);
  }

  @Property(seed = "32", tries = 1000)
  void maskedSecondDerivativesFollowTheDefinition(@ForAll long seed) {
    follow(seed, NanMode.MASKED, true);
  }

  @Property(seed = "33", tries = 500)
  void unmaskedDerivativesFollowTheDefinitionWhereItIsFinite(@ForAll long seed) {
    follow(seed, NanMode.UNMASKED, seed % 2 == 0);
  }

  @Property(seed = "36", tries = 500)
  void sweepsBackFollowTheDefinitionAtBadPoints(@ForAll long seed) {
    Random random = new Random(seed);
    Model model = RandomModels.any(random);
    List<Kind> kinds = new ArrayList<>(Kind.possibleFor(model));
    kinds.removeAll(List.of(Kind.VALUE, Kind.JACOBIAN_TIMES_VECTOR, Kind.SEEDED_DUAL));
    follow(
        model,
        kinds.get(random.nextInt(kinds.size())),
        anyPath(random).with(NanMode.MASKED).with(Tuning.SlowPath.BACKWARD),
        random);
  }

  private void follow(long seed, NanMode mode, boolean twice) {
    Random random = new Random(seed);
    Model model = RandomModels.any(random);
    List<Kind> kinds =
        Kind.possibleFor(model).stream()
            .filter(kind -> kind != Kind.VALUE && kind.isSecondOrder() == twice)
            .toList();
    Kind kind = kinds.get(random.nextInt(kinds.size()));
    follow(model, kind, anyPath(random).with(mode), random);
  }

  private void follow(Model model, Kind kind, Variant variant, Random random) {
    Function<Point, Kind.Call> kernel = kind.compile(variant.compiler(), model);
    for (int i = 0; i < POINTS; i++) {
      Point point = i < 2 ? Point.ordinary(model, random) : Point.awkward(model, random);
      new Expectation(
              kind, variant, model, point, tally, () -> describe(kind, variant, model, point))
          .check(kernel.apply(point).run());
    }
  }

  private static Variant anyPath(Random random) {
    Variant variant =
        Variant.random(random).with(Precision.FLOAT64).with(Variant.anyBackend(random));
    return switch (random.nextInt(6)) {
      case 0 -> variant.with(Tuning.SlowPath.ALWAYS);
      case 1 -> variant.with(Tuning.SlowPath.BY_DIRECTION);
      case 2 -> variant.looped();
      default -> variant;
    };
  }

  @Property(seed = "34", tries = 200)
  void familiesFollowTheDefinition(@ForAll long seed) {
    Random random = new Random(seed);
    Model model = RandomFamilies.of(random, random.nextInt(40), RandomModels.TAME);
    Kind kind = anyKind(model, random);
    Variant variant = anyPath(random);
    Function<Point, Kind.Call> kernel = kind.compile(variant.compiler(), model);
    for (Point point :
        List.of(Point.ordinary(model, random), Point.withOneSpecial(model, random))) {
      new Expectation(
              kind, variant, model, point, tally, () -> describe(kind, variant, model, point))
          .check(kernel.apply(point).run());
    }
  }

  @Property(seed = "35", tries = 500)
  void simplificationChangesNoValue(@ForAll long seed) {
    Random random = new Random(seed);
    // A constant power may be rewritten, and many calls bring in the whole-block functions.
    List<Op> ops =
        (random.nextBoolean() ? RandomModels.ALL : RandomModels.EXACT)
            .stream().filter(op -> !op.equals(Ops.POW)).toList();
    Model model =
        random.nextInt(4) > 0
            ? RandomModels.of(random, ops, RandomModels.ANY_CONSTANTS, 30)
            : RandomFamilies.chains(random, random.nextInt(100));
    Variant variant = random.nextBoolean() ? Variant.STANDARD : Variant.STANDARD.looped();
    Function<Point, Kind.Call> kernel = Kind.VALUE.compile(variant.compiler(), model);
    for (int i = 0; i < POINTS; i++) {
      Point point = i < 2 ? Point.ordinary(model, random) : Point.awkward(model, random);
      Map<String, Double> named = new HashMap<>();
      for (int v = 0; v < point.x().length; v++) {
        named.put(model.variables().get(v).name(), point.x()[v]);
      }
      for (int v = 0; v < point.parameters().length; v++) {
        named.put(model.parameters().get(v).name(), point.parameters()[v]);
      }
      double[] values = kernel.apply(point).run().values();
      for (int k = 0; k < values.length; k++) {
        assertEquals(
            TreeEvaluator.evaluate(model.outputs().get(k), named),
            values[k],
            () -> describe(Kind.VALUE, variant, model, point));
      }
    }
  }

  @Property(seed = "36", tries = 300)
  void sparsePatternsAreSortedAndHoldNoStructuralZero(@ForAll long seed) {
    Random random = new Random(seed);
    Model model = RandomModels.any(random);
    Variant variant = Variant.random(random);
    Point point = Point.ordinary(model, random);
    List<Jet> rows = Jet.of(model, point, true);
    Jet total = Jet.weighted(rows, point.weights());
    for (Kind kind : List.of(Kind.SPARSE_JACOBIAN, Kind.LAGRANGIAN)) {
      Sparsity layout = kind.evaluate(variant, model, point).layout();
      int previous = -1;
      for (int entry = 0; entry < layout.size(); entry++) {
        int row = layout.row(entry);
        int column = layout.column(entry);
        assertTrue(
            kind == Kind.LAGRANGIAN ? total.has(row, column) : rows.get(row).has(column),
            () -> describe(kind, variant, model, point));
        assertTrue(row * layout.columnCount() + column > previous);
        previous = row * layout.columnCount() + column;
      }
    }
  }

  @Property(seed = "37", tries = 600)
  void gradientsAndHessiansAgreeWithHipparchus(@ForAll long seed) {
    Random random = new Random(seed);
    Model some = RandomModels.of(random, HipparchusOracle.OPS, RandomModels.PLAIN_CONSTANTS, 25);
    Model model = Model.of(some.outputs().subList(0, 1), some.variables(), some.parameters());
    Point point = Point.ordinary(model, random);
    List<DerivativeStructure> steps = HipparchusOracle.evaluate(model, point);
    // Near a pole or an edge, no two implementations agree to many digits.
    Assume.that(
        steps.stream()
            .flatMapToDouble(step -> Arrays.stream(step.getAllDerivatives()))
            .allMatch(number -> Math.abs(number) < 1e3));
    Assume.that(steps.stream().allMatch(step -> Math.abs(step.getValue()) > 1e-3));
    DerivativeStructure expected = steps.get(steps.size() - 1);
    Variant variant = anyPath(random);
    double[] gradient = Kind.GRADIENT.evaluate(variant, model, point).first();
    Outcome second = Kind.HESSIAN.evaluate(variant, model, point);
    String what = describe(Kind.HESSIAN, variant, model, point);
    assertEquals(expected.getValue(), second.values()[0], 1e-9, what);
    for (int i = 0; i < 3; i++) {
      int[] orders = new int[3];
      orders[i]++;
      assertEquals(expected.getPartialDerivative(orders), gradient[i], 1e-9, what);
      for (int j = 0; j < 3; j++) {
        orders[j]++;
        assertEquals(expected.getPartialDerivative(orders), second.second()[3 * i + j], 1e-8, what);
        orders[j]--;
      }
    }
  }
}
