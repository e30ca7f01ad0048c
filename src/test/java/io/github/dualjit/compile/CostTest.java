package io.github.dualjit.compile;

import static io.github.dualjit.expr.Functions.constant;
import static io.github.dualjit.expr.Functions.exp;
import static io.github.dualjit.expr.Functions.log;
import static io.github.dualjit.expr.Functions.max;
import static io.github.dualjit.expr.Functions.prod;
import static io.github.dualjit.expr.Functions.sin;
import static io.github.dualjit.expr.Functions.sqrt;
import static io.github.dualjit.expr.Functions.square;
import static io.github.dualjit.expr.Functions.sum;
import static io.github.dualjit.expr.Functions.where;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.Models;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.text.Formula;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What kernels cost, in counts of operations, calls and bytes. */
class CostTest {
  private final AtomicLong calls = new AtomicLong();
  private final UserFunction counted =
      UserFunction.of(
          "counted",
          x -> {
            calls.incrementAndGet();
            return x;
          },
          x -> 1,
          x -> 0);

  private static List<Expr> each(int count, IntFunction<Expr> term) {
    return IntStream.range(0, count).mapToObj(term).toList();
  }

  @Test
  void aGradientTakesAtMostFiveTimesTheOperationsOfItsValue() {
    List<Variable> x = Models.variables(1000);
    Expr state = x.get(0);
    for (int step = 1; step <= 500; step++) {
      state = state.plus(sin(state.times(x.get(step))).times(0.01));
    }
    for (Expr output :
        List.of(
            log(sum(each(1000, i -> exp(x.get(i))))),
            prod(x),
            x.stream().map(Expr.class::cast).reduce(Expr::times).orElseThrow(),
            state)) {
      Report report = Compiler.report(Settings.STANDARD, Model.of(output), Goal.GRADIENT);
      assertTrue(report.valueOperations() >= 999, report::toString);
      assertTrue(report.operations() <= 5 * report.valueOperations(), report::toString);
    }
    Model tall = Formula.parse("s = exp(sin(exp(x))); s*s; s + x; s/x; sin(s)");
    assertEquals(
        Strategy.FORWARD, Compiler.report(Settings.STANDARD, tall, Goal.JACOBIAN).strategy());
  }

  @Test
  void aZeroFactorAndAnUntakenBranchNeedNoSlowPath() {
    List<Variable> x = Models.variables(1000);
    Variant reverse = Variant.STANDARD.with(Strategy.REVERSE);
    Model product = Model.of(counted.apply(prod(x)));
    Point point = Point.of(product, () -> 1);
    point.x()[7] = 0;
    point.x()[8] = 3;
    assertArrayEquals(
        Models.array(1000, i -> i == 7 ? 3 : 0),
        Kind.GRADIENT.evaluate(reverse, product, point).first());
    assertEquals(1, calls.getAndSet(0));

    Model guarded =
        Model.of(
            sum(each(1000, i -> where(x.get(i).atLeast(1), sqrt(counted.apply(x.get(i))), 0))));
    for (Kind kind : List.of(Kind.GRADIENT, Kind.SPARSE_HESSIAN)) {
      assertEquals(0, kind.evaluate(reverse, guarded, point).first()[7]);
      assertEquals(1000, calls.getAndSet(0));
    }
  }

  @Test
  void aLongProductHasEveryFactorOnce() {
    for (int n : new int[] {64, 65, 127, 1000}) {
      Model model = Model.of(prod(Models.variables(n)));
      Point point = Point.of(model, () -> 1);
      point.x()[0] = 2;
      point.x()[n - 1] = 3;
      Outcome outcome = Kind.GRADIENT.evaluate(Variant.STANDARD, model, point);
      assertEquals(6, outcome.values()[0]);
      assertArrayEquals(Models.array(n, i -> 6 / point.x()[i]), outcome.first());
    }
  }

  @Test
  void theSlowPathOfASumIsLinear() {
    int n = 1000;
    List<Variable> x = Models.variables(n + 1);
    List<Expr> terms =
        each(n, i -> sqrt(square(counted.apply(x.get(i))).plus(square(x.get(i + 1)))));
    Expr chain = terms.stream().reduce(constant(0), Expr::plus);
    for (Model model :
        List.of(Model.of(sum(terms)), Model.of(chain), Model.of(terms.toArray(Expr[]::new)))) {
      Point point = Point.of(model, () -> 1);
      point.x()[5] = 0;
      point.x()[6] = 0;
      for (Kind kind : Kind.possibleFor(model)) {
        if (kind != Kind.VALUE && kind != Kind.JACOBIAN && kind != Kind.HESSIAN) {
          kind.evaluate(Variant.STANDARD, model, point);
          assertEquals(2L * n, calls.getAndSet(0), kind::toString);
        }
      }
    }
  }

  private static Map<String, Model> families(int n) {
    List<Variable> x = Models.variables(n);
    Random random = new Random(4);
    String last = "0.." + (n - 1);
    Expr shared = sin(x.get(0).times(x.get(1)));
    List<Expr> rows =
        each(
            n,
            i -> square(sum(each(30, j -> x.get(j).times(random.nextGaussian()))).minus(i + 0.5)));
    return Map.of(
        "plain loop",
        Models.rosenbrock(n),
        "several families",
        Formula.parse(
            ("sum(i = " + last + ", (x[i+1] - x[i]^2)^2)")
                + (" - sum(i = " + last + ", (i + 3)*cos(x[i]))")),
        "shared",
        Model.of(sum(each(n, i -> exp(x.get(i).times(shared))))),
        "irregular",
        Model.of(sum(each(n, i -> square(max(x.get(i).minus(x.get((7 * i * i + 1) % n)), 0))))),
        "outputs",
        Model.of(each(n - 1, i -> x.get(i).times(sin(x.get(i + 1)))).toArray(Expr[]::new)),
        "first order: zeros and ones",
        Model.of(
            sum(
                each(
                    n,
                    i ->
                        exp(
                            sum(each(
                                    12,
                                    j ->
                                        x.get(j)
                                            .times(
                                                random.nextInt(3) == 0
                                                    ? random.nextInt(2)
                                                    : random.nextGaussian())))
                                .minus(i + 0.5))))),
        "dense: Ackley",
        Formula.parse(
            ("-20*exp(-0.2*sqrt(sum(i = " + last + ", x[i]^2)/1000))")
                + (" - exp(sum(i = " + last + ", cos(2*pi*x[i]))/1000)")),
        "dense: matrix times vector",
        Model.of(sum(rows)));
  }

  @Test
  void codeDoesNotGrowWithTheNumberOfTerms() {
    Map<String, Model> large = families(4800);
    families(600)
        .forEach(
            (name, model) -> {
              int outputs = model.outputs().size();
              List<Goal> goals =
                  name.startsWith("dense")
                      ? List.of(Goal.values(1), Goal.GRADIENT, Goal.HESSIAN_TIMES_VECTOR)
                      : outputs == 1
                          ? List.of(Goal.values(1), Goal.GRADIENT, Goal.SPARSE_HESSIAN)
                          : List.of(Goal.values(outputs), Goal.SPARSE_JACOBIAN, Goal.LAGRANGIAN);
              for (Goal goal : goals.subList(0, name.startsWith("first order") ? 2 : 3)) {
                long before = instructions(model, goal);
                long after = instructions(large.get(name), goal);
                // Unrolled code would be eight times as long. Odd terms may come or go.
                assertTrue(after <= 2 * before, name + ", " + goal + ": " + before + ", " + after);
              }
            });
  }

  @Test
  void theValueOfALongProductIsAFewLoops() {
    Model range = Formula.parse("prod(i = 0..15999, cos(x[i]/sqrt(i + 1)))");
    Model griewank = Model.of(range.outputs().get(0));
    Report report = Compiler.report(Settings.STANDARD, griewank, Goal.values(1));
    long instructions = GeneratedClassesTest.instructions(report.classFiles()).count();
    assertTrue(instructions < report.operations() / 4, instructions + " instructions");
  }

  private static long instructions(Model model, Goal goal) {
    List<byte[]> classes = Compiler.report(Settings.STANDARD, model, goal).classFiles();
    return GeneratedClassesTest.instructions(classes).count();
  }
}
