package io.github.dualjit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.code.Code;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.text.Formula;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The rules of range, through the front ends and kernels that the reference tables leave out. */
class RangeTest {
  private static final Jit JIT = Jit.standard();
  private static final Jit WIDE = JIT.with(Precision.WIDE);

  private static double[] slopes(Jit jit, Model model, double... x) {
    double[] gradient = new double[x.length];
    jit.gradient(model).evaluate(x, gradient);
    return gradient;
  }

  @ParameterizedTest
  @EnumSource
  void aLogisticKeepsItsSlopeInFloatsAndInJava(Strategy strategy) {
    Model text = Formula.parse("log(1/(1 + exp(-x)))");
    Model method = Code.of(1, x -> Math.log(1 / (1 + Math.exp(-x[0]))));
    for (Model model : List.of(text, method)) {
      assertEquals(1, slopes(JIT.with(strategy).with(Precision.FLOAT32), model, -52)[0], 1e-6);
      assertEquals(1, slopes(JIT.with(strategy), model, -400)[0], 1e-15);
      assertEquals(-800, WIDE.with(strategy).value(model).evaluate(new double[] {-800}), 1e-12);
    }
    assertEquals(
        0.0, slopes(JIT.with(strategy), Code.of(1, x -> 1 / (1 + Math.exp(-x[0]))), -800)[0]);
  }

  @ParameterizedTest
  @EnumSource
  void aControlRowAddsNothingToAFit(Strategy strategy) {
    Jit jit = JIT.with(strategy);
    double[] doses = Models.array(3000, i -> i % 3);
    Model text = Formula.parse("var K, n; param dose[m]; sum(i = 0..m-1, 1/(1 + (K/dose[i])^n))");
    double[] expected =
        slopes(jit, text.withData(Map.of("dose", Models.array(2000, i -> 1 + i % 2))), 1.5, 2);
    Model method =
        Code.of(
            2,
            x -> {
              double total = 0;
              for (double dose : doses) {
                total += 1 / (1 + Math.pow(x[0] / dose, x[1]));
              }
              return total;
            });
    Model staged =
        Formula.parse(
            "var K, n; param dose[m]; for i = 0..m-1; r[i] = (K/dose[i])^n; end; sum(i = 0..m-1, 1/(1 + r[i]))");
    for (Model model :
        List.of(
            text.withData(Map.of("dose", doses)), staged.withData(Map.of("dose", doses)), method)) {
      assertArrayEquals(expected, slopes(jit, model, 1.5, 2), 1e-9);
    }
    double[] gradient = new double[2];
    jit.batch(Formula.parse("1/(1 + (K/dose)^n)"), List.of("dose"))
        .sum(new double[] {1.5, 2}, new double[][] {doses}, gradient);
    assertArrayEquals(expected, gradient, 1e-9);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          log(atan2(exp(x), exp(y)))                        | -1   | 0
          log(xlogy(exp(x - 100), exp(y)))                  | 0.01 | -1e-4
          var x, y; log(atan2(exp(x), exp(y)))              | -1   | 0
          var x, y; log(xlogy(exp(x - 100), exp(y)))        | 0.01 | -1e-4
          """)
  void aSlopeThatIsAQuotientDoesNotUnderflowUnseen(String formula, double slope, double curvature) {
    Model model = Formula.parse(formula);
    for (Strategy strategy : Strategy.values()) {
      Jit jit = JIT.with(strategy);
      assertArrayEquals(new double[] {1, slope}, slopes(jit, model, -600, 100), 1e-14);
      double[] hessian = new double[4];
      jit.hessian(model).evaluate(new double[] {-600, 100}, new double[2], hessian);
      assertArrayEquals(new double[] {0, 0, 0, curvature}, hessian, 1e-14);
    }
  }

  @Test
  void onlyAnInfinityFromDataIsPinned() {
    assertEquals(Double.NaN, slopes(JIT, Formula.parse("1/(1/x)"), 0)[0]);
    Model shifted =
        Formula.parse("logsumexp(p + x)")
            .parameterize("p")
            .withData(Map.of("p", Double.POSITIVE_INFINITY));
    assertEquals(1, slopes(JIT, shifted, 2)[0]);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          logaddexp(x, y*log(p))                               | 1
          atan2(y/p, x)                                        | 0
          gammainc(x, y/p)                                     | 0
          mod(x, y/p)                                          | 1
          root(z = 1, z - x + exp(-z/p))                       | 1
          root(z = 1, z - x - 1/(1 + (z/p)^y))                 | 1
          root(z = 1, z - x + exp(-sum(i = 1..20, i*z/p)))     | 1
          root(z = 1, z - x + root(w = 1, w - exp(-z*y/p)))    | 1
          """)
  void anInfiniteOperandFromDataPassesNoSlopeOn(String formula, double byX) {
    Model plain = Formula.parse(formula, List.of("x", "y"), List.of("p"));
    for (Model model : List.of(plain, Formula.parse("var x, y; param p; " + formula))) {
      for (Jit jit : List.of(JIT.with(Strategy.FORWARD), JIT.with(Strategy.REVERSE), WIDE)) {
        Model bound = model.withData(Map.of("p", 0));
        assertArrayEquals(new double[] {byX, 0}, slopes(jit, bound, 1.5, 2));
        double[] hessian = new double[4];
        jit.hessian(bound).evaluate(new double[] {1.5, 2}, new double[2], hessian);
        assertArrayEquals(new double[4], hessian);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          logsumexp(x^2, 1)                                   | 2
          logsumexp(x^2, x^2)                                 | 2
          logsumexp(-x^2, -2*x^2)                             | -2
          var x; logsumexp(x^2, 1)                            | 2
          var x; logsumexp(i = 1..30, i*x^2/3)                | 20
          var x; sum(k = 1..300, logsumexp(i = 1..32, x^2/i)) | 600
          """)
  void aHugeTermOfALogSumExpKeepsItsCurvature(String formula, double curvature) {
    Model model = Formula.parse(formula);
    List<Jit> jits =
        List.of(
            JIT.with(Strategy.FORWARD),
            JIT.with(Strategy.REVERSE),
            JIT.with(Precision.FLOAT32),
            WIDE);
    for (Jit jit : jits) {
      double tolerance = (jit.equals(jits.get(2)) ? 1e-6 : 1e-14) * Math.abs(curvature);
      double[] x = {1e9};
      double[] gradient = new double[1];
      double[] second = new double[1];
      jit.hessian(model).evaluate(x, gradient, second);
      assertEquals(curvature, second[0], tolerance);
      jit.sparseHessian(model).evaluate(x, gradient, second);
      assertEquals(curvature, second[0], tolerance);
      jit.hessianTimesVector(model).evaluate(x, new double[] {1}, gradient, second);
      assertEquals(curvature, second[0], tolerance);
    }
  }

  @Test
  void wideKeepsAProductOfManyProbabilities() {
    Model model =
        Formula.parse("var q; param p[n]; log(prod(i = 0..n-1, q*p[i]))")
            .withData(Map.of("p", Models.array(2000, i -> 0.01)));
    double[] gradient = new double[1];
    assertEquals(
        2000 * Math.log(0.005), WIDE.gradient(model).evaluate(new double[] {0.5}, gradient), 1e-10);
    assertEquals(4000, gradient[0], 1e-8);
  }

  @Test
  void anEmulationIsNotRescued() {
    Jit half =
        JIT.with(Precision.emulating(FloatFormat.BINARY16.rounder(RoundMode.TIES_TO_EVEN, false)));
    assertTrue(Double.isNaN(slopes(half, Formula.parse("1/(1 + exp(-x))"), -20)[0]));
  }

  @Test
  void wideAndRootsSurviveSerialization() throws Exception {
    Model model = Formula.parse("root(z = 1, log(exp(800*z)) - a)");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(WIDE);
      out.writeObject(model);
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      Jit jit = (Jit) in.readObject();
      assertEquals(WIDE, jit);
      assertEquals(2, jit.value((Model) in.readObject()).evaluate(new double[] {1600}), 1e-15);
    }
  }
}
