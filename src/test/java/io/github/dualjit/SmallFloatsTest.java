package io.github.dualjit;

import static io.github.dualjit.expr.Functions.quantize;
import static io.github.dualjit.expr.Functions.variable;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.compile.Kind;
import io.github.dualjit.compile.Outcome;
import io.github.dualjit.compile.Point;
import io.github.dualjit.compile.Variant;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.ValueKernel;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.rounding.Rounder;
import io.github.dualjit.rounding.RoundingRow;
import io.github.dualjit.text.Formula;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Quantize, emulated formats and the float entry points. */
@ParameterizedClass
@EnumSource(Backend.class)
class SmallFloatsTest {
  private final Jit jit;

  SmallFloatsTest(Backend backend) {
    jit = Jit.standard().with(backend);
  }

  @Test
  void quantizeGivesEveryRowOfTheTable() {
    Map<Expr, ValueKernel> kernels = new HashMap<>();
    List<Variable> inputs = List.of(variable("x"), variable("bits"));
    for (RoundingRow row : RoundingRow.all()) {
      Expr rounded =
          row.rounder().mode().isStochastic()
              ? quantize(inputs.get(0), row.rounder(), inputs.get(1), row.bitCount())
              : quantize(inputs.get(0), row.rounder());
      ValueKernel kernel =
          kernels.computeIfAbsent(rounded, e -> jit.value(Model.of(List.of(e), inputs, List.of())));
      double[] point = {row.input(), (double) row.randomBits()};
      assertEquals(row.expected(), kernel.evaluate(point), row::toString);
    }
  }

  @Test
  void quantizePassesTheDerivativeUnlessItSaturates() {
    Rounder saturating = FloatFormat.E4M3.rounder(RoundMode.TIES_TO_EVEN, true);
    GradientKernel f = jit.gradient(Model.of(quantize(variable("x").times(3), saturating)));
    double[] gradient = new double[1];
    assertEquals(1.125, f.evaluate(new double[] {0.37}, gradient));
    assertEquals(3, gradient[0]);
    assertEquals(448, f.evaluate(new double[] {1000}, gradient));
    assertEquals(0, gradient[0]);
  }

  @Test
  void emulationRoundsEveryInputConstantAndOperation() {
    Model model = Formula.parse("-(x*y) - (-0.3)/x + exp(-y)");
    Random random = new Random(6);
    for (RoundMode mode : List.of(RoundMode.values())) {
      if (!mode.isStochastic()) {
        Rounder r = FloatFormat.BFLOAT16.rounder(mode, false);
        ValueKernel kernel = jit.with(Precision.emulating(r)).value(model);
        for (int i = 0; i < 50; i++) {
          double[] point = {random.nextGaussian(), random.nextGaussian()};
          double x = r.round(point[0]);
          double y = r.round(point[1]);
          double difference = r.round(-r.round(x * y) - r.round(r.round(-0.3) / x));
          assertEquals(r.round(difference + r.round(Math.exp(-y))), kernel.evaluate(point));
        }
      }
    }
  }

  @Test
  void anEmulatedKernelOfAnyKindWritesOnlyNumbersOfTheFormat() {
    Rounder rounder = FloatFormat.BINARY16.rounder(RoundMode.TOWARD_NEGATIVE, true);
    Variant variant = Variant.STANDARD.with(jit.backend()).with(Precision.emulating(rounder));
    for (String text :
        List.of("x*0.1 + y^3/z + ldexp(x, y)", "sum(i = 0..39, sin(x[i]*0.1)*x[i+1]/3)")) {
      Model model = Formula.parse(text);
      Point point = Point.ordinary(model, new Random(7));
      for (Kind kind : Kind.values()) {
        Outcome outcome = kind.evaluate(variant, model, point);
        Outcome exact = kind.evaluate(Variant.STANDARD, model, point);
        assertArrayEquals(exact.first(), outcome.first(), 0.1);
        for (double[] numbers : List.of(outcome.values(), outcome.first(), outcome.second())) {
          assertArrayEquals(Models.array(numbers.length, i -> rounder.round(numbers[i])), numbers);
        }
      }
    }
  }

  @Test
  void everyKindHasAFloatForm() {
    Jit single = jit.with(Precision.FLOAT32);
    Model one = Formula.parse("x*y^2");
    Model two = Formula.parse("x*y^2; x");
    float[] x = {2, 3};
    float[] vector = {1, -1};
    float[] a = new float[2];
    float[] b = new float[2];
    float[] matrix = new float[4];
    assertEquals(18f, single.value(one).evaluate(x));
    single.value(two).evaluate(x, a);
    assertArrayEquals(new float[] {18, 2}, a);
    assertEquals(18f, single.gradient(one).evaluate(x, a));
    assertArrayEquals(new float[] {9, 12}, a);
    single.jacobian(two).evaluate(x, a, matrix);
    assertArrayEquals(new float[] {9, 12, 1, 0}, matrix);
    assertEquals(18f, single.hessian(one).evaluate(x, a, matrix));
    assertArrayEquals(new float[] {0, 6, 6, 4}, matrix);
    assertEquals(16f, single.sparseLagrangian(two).evaluate(x, vector, a, b));
    assertArrayEquals(new float[][] {{8, 12}, {6, 4}}, new float[][] {a, b});
    single.jacobianTimesVector(two).evaluate(x, vector, a, b);
    assertArrayEquals(new float[] {-3, 1}, b);
    single.vectorTimesJacobian(two).evaluate(x, vector, a, b);
    assertArrayEquals(new float[] {8, 12}, b);
    single.hessianTimesVector(one).evaluate(x, vector, a, b);
    assertArrayEquals(new float[] {-6, 2}, b);
  }
}
