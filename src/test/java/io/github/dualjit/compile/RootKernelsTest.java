package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of kernel of a model with roots gives what their closed forms do. */
class RootKernelsTest {

  /** In each text, braces stand for the cube root. */
  static List<String> models() {
    return List.of(
        "{a*b} + sin({a + 2})*b",
        "{1 + a*{b + a^2}}; a*b",
        "root(y = 1, {y + a} - 1 - b/4)",
        "var x[40]; sum(i = 0..38, ({x[i]*x[i+1]} - i/40)^2)",
        "var x[12]; for i = 0..10; {x[i] + x[i+1]^2}*x[0]; end",
        "var a, b; h[0] = a; for t = 0..19; h[t+1] = {h[t] + b*t}; end; h[20]*h[3]",
        "var x[12]; {sum(i = 0..11, x[i]^2)} + sum(z = 0..11, x[z]*{x[0] + 1})",
        "var x[12]; c[0] = x[0]^2; g(u, i) = u*c[0] + x[i]; sum(i = 1..11, {g(x[1], i)})",
        "var x[10]; {max(i = 0..9, x[i]) + prod(i = 0..9, x[i])}",
        "var a, b; where(a > b, {a - b + 1}, {b*b}) + where(a > 9, root(z = 1, z^2 + a), 0)");
  }

  private static Model parse(String text, String cubeRoot) {
    String expanded = text;
    while (expanded.contains("{")) {
      expanded = expanded.replaceAll("\\{([^{}]*)}", cubeRoot);
    }
    return Formula.parse(expanded);
  }

  private static Model closedForm(String text) {
    return parse(
        text.replace("root(z = 1, z^2 + a)", "0")
            .replace("root(y = 1, {y + a} - 1 - b/4)", "(1 + b/4)^3 - a"),
        "cbrt($1)");
  }

  private static Point point(Model model, Random random) {
    int n = model.variableCount();
    return new Point(
        random.doubles(n, 0.6, 1.5).toArray(),
        new double[0],
        random.doubles(n).toArray(),
        random.doubles(model.outputCount()).toArray());
  }

  private static double[] dense(Outcome outcome, double[] entries, boolean isMatrix) {
    return isMatrix && outcome.layout() != null
        ? Arrays.stream(Expectation.dense(outcome.layout(), entries))
            .flatMapToDouble(Arrays::stream)
            .toArray()
        : entries;
  }

  private static void assertAgree(
      Kind kind, Outcome expected, Outcome actual, double tolerance, String what) {
    assertArrayEquals(expected.values(), actual.values(), tolerance, what);
    boolean twice = kind.isSecondOrder();
    assertArrayEquals(
        dense(expected, expected.first(), !twice),
        dense(actual, actual.first(), !twice),
        tolerance,
        what);
    assertArrayEquals(
        dense(expected, expected.second(), twice),
        dense(actual, actual.second(), twice),
        tolerance,
        what);
  }

  @ParameterizedTest
  @MethodSource("models")
  void everyKindAgreesWithTheClosedForm(String text) {
    Random random = new Random(text.hashCode());
    Model closed = closedForm(text);
    for (Kind kind : Kind.possibleFor(closed)) {
      Model solved =
          parse(
              text,
              random.nextBoolean() ? "root(z = 1, z^3 - ($1))" : "root(z = 0..9, ($1) - z*z*z)");
      Variant variant =
          Variant.STANDARD
              .with(Variant.anyBackend(random))
              .with(List.of(Strategy.values()).get(random.nextInt(3)));
      variant =
          switch (random.nextInt(7)) {
            case 0 -> variant.with(Tuning.SlowPath.ALWAYS);
            case 1 -> variant.with(Tuning.SlowPath.BACKWARD);
            case 2 -> variant.with(NanMode.UNMASKED);
            case 3 -> variant.with(Precision.WIDE);
            case 4 -> variant.with(Precision.FLOAT32);
            default -> variant;
          };
      Point point = point(closed, random);
      assertAgree(
          kind,
          kind.evaluate(Variant.STANDARD, closed, point),
          kind.evaluate(variant, solved, point),
          variant.settings().isSingle() ? 2e-4 : 1e-11,
          kind + " with " + variant);
    }
  }

  @ParameterizedTest
  @MethodSource("models")
  void soDoItsReadableDerivativesAndItsWrittenOutForm(String text) {
    Model closed = closedForm(text);
    Model solved = parse(text, "root(z = 1, z^3 - ($1))");
    Point point = point(closed, new Random(1));
    Variable first = closed.variables().get(0);
    Variable second = closed.variables().get(1);
    List<UnaryOperator<Model>> forms =
        List.of(
            model -> model.derivative(first),
            model -> model.derivative(second).derivative(first),
            model -> Model.of(model.outputs(), model.variables(), List.of()),
            model ->
                Model.of(
                    model.outputs().stream().map(e -> e.derivative(second)).toList(),
                    model.variables(),
                    List.of()));
    Variant interpreted = Variant.STANDARD.with(Backend.INTERPRETER);
    for (UnaryOperator<Model> form : forms) {
      assertAgree(
          Kind.JACOBIAN,
          Kind.JACOBIAN.evaluate(interpreted, form.apply(closed), point),
          Kind.JACOBIAN.evaluate(interpreted, form.apply(solved), point),
          1e-10,
          "form " + forms.indexOf(form));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x = 2*a; root(a = 1, a^3 - x)",
        "f(u) = root(z = 1, z - u); root(z = 1, f(z)^3 - 2*a)",
        "sum(z = 1..1, root(z = z, z^3 - 2*a))",
        "root(z = 1, prod(i = 1..3, z) - 2*a)",
        "f(u) = u^3 - 2*a; root(a = 1, f(a))",
        "sum(i = 2..2, root(z = 1, sum(i = 1..1, z^3*i) - i*a))"
      })
  void namesKeepTheirMeanings(String text) {
    Model model = Formula.parse(text);
    Expr tree = model.outputs().get(0);
    Jit jit = Jit.standard().with(Backend.INTERPRETER);
    double[] x = {4};
    assertEquals(2, jit.value(model).evaluate(x), 1e-15);
    assertEquals(2, jit.value(Model.of(tree)).evaluate(x), 1e-15);
    assertEquals(1 / 6.0, jit.value(model.derivative(model.variables().get(0))).evaluate(x), 1e-15);
    assertEquals(
        1 / 6.0, jit.value(Model.of(tree.derivative(model.variables().get(0)))).evaluate(x), 1e-15);
  }

  @Test
  void anArrayMayBePartlyParameters() {
    Model model = Formula.parse("sum(i = 0..19, root(z = 1, z^3 - x[i]))").parameterize("x[3]");
    double[] x = new double[19];
    double[] gradient = new double[19];
    Arrays.fill(x, 8);
    assertEquals(
        41, Jit.standard().gradient(model).withParameters(27).evaluate(x, gradient), 1e-13);
    assertEquals(1 / 12.0, gradient[18], 1e-16);
  }

  @Test
  void aBatchSolvesEachRow() {
    BatchKernel batch = Jit.standard().batch(Formula.parse("root(z = 1, z^2 - a*t)"), List.of("t"));
    double[] values = new double[3];
    double[][] partials = new double[2][3];
    batch.evaluate(new double[] {4}, new double[][] {{1, 9, -1}}, values, partials);
    assertArrayEquals(new double[] {2, 6, Double.NaN}, values, 1e-15);
    assertArrayEquals(new double[] {0.25, 0.75, Double.NaN}, partials[0], 1e-15);
  }

  @Test
  void anEmulatedFormatSolvesToItsOwnPrecision() {
    Jit half =
        Jit.standard()
            .with(Precision.emulating(FloatFormat.BINARY16.rounder(RoundMode.TIES_TO_EVEN, false)));
    double[] gradient = new double[1];
    assertEquals(
        Math.sqrt(2),
        half.gradient(Formula.parse("root(z = 1, z^2 - a)")).evaluate(new double[] {2}, gradient),
        1e-3);
    assertEquals(Math.sqrt(0.125), gradient[0], 1e-3);
  }
}
