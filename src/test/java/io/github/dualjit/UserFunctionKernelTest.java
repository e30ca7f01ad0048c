package io.github.dualjit;

import static io.github.dualjit.ArgumentErrorsTest.assertRefused;
import static io.github.dualjit.Models.array;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.dualjit.compile.Kind;
import io.github.dualjit.compile.Outcome;
import io.github.dualjit.compile.Point;
import io.github.dualjit.compile.Variant;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.text.Formula;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Backend.class)
class UserFunctionKernelTest {
  private final Jit jit;
  private final Variant variant;

  UserFunctionKernelTest(Backend backend) {
    jit = Jit.standard().with(backend);
    variant = Variant.STANDARD.with(backend);
  }

  /** A multiple of (a + 2b + 3c + ...)^power, in which the order of the arguments shows. */
  static double weighted(double scale, int power, double... arguments) {
    double sum = 0;
    for (int i = 0; i < arguments.length; i++) {
      sum += (i + 1) * arguments[i];
    }
    return scale * Math.pow(sum, power);
  }

  private static MethodHandle handle(int arity, double scale, int power)
      throws ReflectiveOperationException {
    MethodType type = MethodType.methodType(double.class, double.class, int.class, double[].class);
    MethodHandle general =
        MethodHandles.lookup().findStatic(UserFunctionKernelTest.class, "weighted", type);
    return MethodHandles.insertArguments(general, 0, scale, power)
        .asCollector(double[].class, arity);
  }

  private static UserFunction cube(int arity) throws ReflectiveOperationException {
    UserFunction f =
        switch (arity) {
          case 1 -> UserFunction.of("f", a -> weighted(1, 3, a));
          case 2 -> UserFunction.of("f", (a, b) -> weighted(1, 3, a, b));
          case 3 -> UserFunction.of("f", (a, b, c) -> weighted(1, 3, a, b, c));
          default -> UserFunction.of("f", handle(arity, 1, 3));
        };
    for (int i = 0; i < arity; i++) {
      int first = 3 * (i + 1);
      f = withPartial(f, first, 2, i);
      for (int j = 0; j <= i; j++) {
        f = withPartial(f, 2.0 * first * (j + 1), 1, i, j);
      }
    }
    return f;
  }

  private static UserFunction withPartial(UserFunction f, double scale, int power, int... by)
      throws ReflectiveOperationException {
    return switch (f.arity()) {
      case 1 -> f.withPartial(a -> weighted(scale, power, a), by);
      case 2 -> f.withPartial((a, b) -> weighted(scale, power, a, b), by);
      case 3 -> f.withPartial((a, b, c) -> weighted(scale, power, a, b, c), by);
      default -> f.withPartial(handle(f.arity(), scale, power), by);
    };
  }

  @Test
  void everyArityEqualsItsFormulaInEveryKind() throws ReflectiveOperationException {
    List<String> arguments = List.of("x[i]", "x[i+1]*x[i]", "0.5", "x[0]", "-x[i+1]");
    for (int arity = 1; arity <= arguments.size(); arity++) {
      String written = "x[i]";
      for (int k = 1; k < arity; k++) {
        written += " + " + (k + 1) + "*" + arguments.get(k);
      }
      String call = "f(" + String.join(", ", arguments.subList(0, arity)) + ")";
      Model model = Formula.parser().with(cube(arity)).parse("sum(i = 0..4, " + call + ")");
      Model plain = Formula.parse("sum(i = 0..4, (" + written + ")^3)");
      Random random = new Random(arity);
      // Small whole numbers keep every step exact, in either precision.
      Point point = Point.of(model, () -> random.nextInt(4) - 1);
      for (Kind kind : Kind.values()) {
        Outcome expected = kind.evaluate(variant, plain, point);
        for (Variant way :
            List.of(
                variant.with(Strategy.FORWARD),
                variant.with(Strategy.REVERSE).looped(),
                variant.with(Precision.FLOAT32).split())) {
          expected.assertSameBits(kind.evaluate(way, model, point), () -> call + kind + way);
        }
      }
    }
  }

  @Test
  void tablesAreLookedUpInKernelsAndBatches() {
    double[] knots = {0, 1, 3};
    Model linear =
        Formula.parser()
            .with(UserFunction.linearTable("curve", knots, new double[] {0, 4, 2}))
            .parse("curve(2*x)");
    double[] values = new double[2];
    double[][] slopes = new double[1][2];
    jit.batch(linear, List.of("x"))
        .evaluate(new double[0], new double[][] {{0.25, 1}}, values, slopes);
    assertArrayEquals(new double[][] {{2, 3}, {8, -2}}, new double[][] {values, slopes[0]});

    Model cubic =
        Formula.parser()
            .with(UserFunction.cubicTable("curve", knots, new double[] {0, 4, 2}))
            .parse("curve(x)");
    GradientKernel first = jit.gradient(cubic);
    double[] slope = new double[1];
    double[] below = new double[1];
    double[] above = new double[1];
    double[] curvature = new double[1];
    assertEquals(4, first.evaluate(new double[] {1}, slope));
    double rise =
        first.evaluate(new double[] {2.0001}, above) - first.evaluate(new double[] {1.9999}, below);
    jit.hessian(cubic).evaluate(new double[] {2}, slope, curvature);
    assertEquals(rise / 2e-4, slope[0], 1e-7);
    assertEquals((above[0] - below[0]) / 2e-4, curvature[0], 1e-7);
  }

  @Test
  void aMissingOrderIsRefusedWhenCompilingAndOnlyIfItIsNeeded() {
    Model once = Formula.parser().with(UserFunction.of("g", x -> x * x, x -> 2 * x)).parse("g(x)");
    assertEquals(9, jit.gradient(once).evaluate(new double[] {3}, new double[1]));
    assertRefused(IllegalArgumentException.class, () -> jit.hessian(once), "g");
    UserFunction bare = UserFunction.of("bare", x -> x * x);
    Model needed = Formula.parser().with(bare).parse("bare(x)");
    assertEquals(9, jit.value(needed).evaluate(new double[] {3}));
    assertRefused(IllegalArgumentException.class, () -> jit.gradient(needed), "bare");
    Model unneeded =
        Formula.parser()
            .with(bare)
            .parse("where(bare(x) > 1, x*bare(p), 0) + floor(bare(x))")
            .parameterize("p");
    double[] gradient = new double[1];
    jit.hessian(unneeded).withParameters(2).evaluate(new double[] {3}, gradient, new double[1]);
    assertEquals(4, gradient[0]);
  }

  @Test
  void aBatchGivesValuesOfAFunctionWithoutPartials() {
    Model model = Formula.parser().with(UserFunction.of("bare", x -> x * x)).parse("a*bare(t)");
    double[] gradient = new double[1];
    double[][] columns = {{1, 2, 3}};
    assertEquals(
        28,
        jit.batch(model.parameterize("t"), List.of("t")).sum(new double[] {2}, columns, gradient));
    assertEquals(14, gradient[0]);
    assertRefused(IllegalArgumentException.class, () -> jit.batch(model, List.of("t")), "bare");
  }

  @Test
  void aKernelWithScratchMemoryMayBeCalledFromInsideItself() {
    int n = 400;
    AtomicReference<GradientKernel> self = new AtomicReference<>();
    UserFunction again =
        UserFunction.of(
            "again",
            depth -> {
              if (depth < 0) {
                throw new ArithmeticException();
              }
              return depth == 0 ? 0 : self.get().evaluate(array(n, i -> depth - 1), new double[n]);
            },
            depth -> 0);
    String text = "s = sum(i = 0..399, x[i]^3 - x[i]^2*x[0] + x[i]); s + again(s/400)";
    for (Precision precision : List.of(Precision.FLOAT64, Precision.FLOAT32)) {
      self.set(jit.with(precision).gradient(Formula.parser().with(again).parse(text)));
      double[] gradient = new double[n];
      assertThrows(
          ArithmeticException.class, () -> self.get().evaluate(array(n, i -> -1), gradient));
      assertEquals(n * (3 + 2 + 1), self.get().evaluate(array(n, i -> 3), gradient));
      assertArrayEquals(array(n, i -> i == 0 ? 10 - 9 * n : 10), gradient);
    }
  }
}
