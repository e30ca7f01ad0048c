package io.github.dualjit.solver.hipparchus;

import static io.github.dualjit.solver.hipparchus.HipparchusAdapter.trace;
import static io.github.dualjit.solver.hipparchus.HipparchusAdapter.traceOutputs;
import static io.github.dualjit.solver.hipparchus.HipparchusAdapter.whereLess;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import org.hipparchus.CalculusFieldElement;
import org.hipparchus.analysis.differentiation.Gradient;
import org.hipparchus.analysis.polynomials.FieldPolynomialFunction;
import org.hipparchus.linear.Array2DRowFieldMatrix;
import org.hipparchus.linear.FieldLUDecomposition;
import org.hipparchus.ode.FieldExpandableODE;
import org.hipparchus.ode.FieldODEState;
import org.hipparchus.ode.FieldOrdinaryDifferentialEquation;
import org.hipparchus.ode.nonstiff.ClassicalRungeKuttaFieldIntegrator;
import org.hipparchus.util.FastMath;
import org.hipparchus.util.MathArrays;
import org.hipparchus.util.MathUtils;
import org.junit.jupiter.api.Test;

class TraceTest {
  private static <T extends CalculusFieldElement<T>> T library(T[] x) {
    T[] coefficients = MathArrays.buildArray(x[0].getField(), 4);
    coefficients[0] = x[1];
    coefficients[1] = FastMath.sinCos(x[0]).cos().add(FastMath.sinhCosh(x[1]).sinh());
    coefficients[2] = x[0].getPi();
    var polynomial = new FieldPolynomialFunction<>(coefficients);
    T angle = MathUtils.normalizeAngle(x[0].multiply(9), x[1]);
    T value = polynomial.multiply(polynomial).polynomialDerivative().value(angle);
    return whereLess(x[0], x[1], value, FastMath.hypot(value, FastMath.log(x[0])));
  }

  /** The end of y' = -k y, for x = (y, k). */
  private static <T extends CalculusFieldElement<T>> T decay(T[] x) {
    var equation =
        new FieldOrdinaryDifferentialEquation<T>() {
          @Override
          public int getDimension() {
            return 1;
          }

          @Override
          public T[] computeDerivatives(T t, T[] y) {
            T[] rate = y.clone();
            rate[0] = y[0].multiply(x[1]).negate();
            return rate;
          }
        };
    T zero = x[0].getField().getZero();
    var start = new FieldODEState<>(zero, Arrays.copyOf(x, 1));
    return new ClassicalRungeKuttaFieldIntegrator<>(zero.getField(), zero.add(0.125))
        .integrate(new FieldExpandableODE<>(equation), start, zero.add(1))
        .getPrimaryState()[0];
  }

  private static void assertAgrees(Model model, Function<Gradient[], Gradient> method) {
    for (double[] p : new double[][] {{-0.7, 0.4}, {1.3, 0.4}, {0.5, 0.5}}) {
      Gradient expected =
          method.apply(
              new Gradient[] {Gradient.variable(2, 0, p[0]), Gradient.variable(2, 1, p[1])});
      double[] gradient = new double[2];
      assertEquals(
          expected.getValue(), Jit.standard().gradient(model).evaluate(p, gradient), 1e-10);
      assertArrayEquals(expected.getGradient(), gradient, 1e-10);
    }
  }

  @Test
  void polynomialsAndFastMathAgreeWithGradientOnBothBranches() {
    assertAgrees(trace(2, TraceTest::library), TraceTest::library);
  }

  @Test
  void anIntegratorWithFixedStepsIsTraced() {
    assertAgrees(trace(2, TraceTest::decay), TraceTest::decay);
  }

  @Test
  void variablesKeepTheirPlacesThoughUnusedOrOverwritten() {
    Model model =
        traceOutputs(
            3,
            x -> {
              x[0] = x[2].multiply(x[0]);
              x[1] = x[0].newInstance(2).add(3);
              return x;
            });
    assertEquals("[x[0], x[1], x[2]]", model.variables().toString());
    assertEquals("[x[2]*x[0], 5, x[2]]", model.outputs().toString());
  }

  @Test
  void everyQuestionAboutAValueIsRefusedWithTheMend() {
    List<Function<Traced[], Object>> questions =
        List.of(
            x -> x[0].getReal(),
            x -> x[0].multiply(0).isZero(),
            x -> x[0].sign().getReal(),
            x -> x[0].norm(),
            x -> x[0].round(),
            x -> x[0].getExponent(),
            x -> x[0].isNaN(),
            x -> x[0].isFinite(),
            x -> x[0].isInfinite(),
            x -> x[0].equals(x[1]),
            x -> x[0].getField().getZero().equals(x[1]),
            x -> new HashSet<>(List.of(x)),
            x -> FastMath.max(x[0], 0),
            x -> new FieldPolynomialFunction<>(x),
            x -> new FieldLUDecomposition<>(new Array2DRowFieldMatrix<>(new Traced[][] {x, x})));
    for (Function<Traced[], Object> question : questions) {
      Function<Traced[], Traced> method = x -> question.andThen(unused -> x[0]).apply(x);
      String message =
          assertThrows(UnsupportedOperationException.class, () -> trace(2, method)).getMessage();
      assertTrue(message.contains("whereLess") && message.contains("Code.of"), message);
    }
  }

  @Test
  void aCaughtRefusalStillFailsTheTrace() {
    Function<Traced[], Traced> forgiving =
        x -> {
          try {
            return x[0].isZero() ? x[0] : x[0].reciprocal();
          } catch (RuntimeException e) {
            return x[0];
          }
        };
    assertThrows(UnsupportedOperationException.class, () -> trace(1, forgiving));
  }

  @Test
  void constantsAnswerAndEqualFormulasAreEqual() {
    Model model =
        trace(
            1,
            x -> {
              Traced three = x[0].getField().getOne().add(8).sqrt();
              assertEquals(3, three.getReal());
              assertEquals(x[0].newInstance(3), three);
              assertEquals(Double.hashCode(3), three.hashCode());
              assertTrue(three.newInstance(-0.0).isZero());
              assertFalse(three.equals(three.negate()));
              assertEquals(x[0].sin(), x[0].sin());
              return x[0].multiply(whereLess(three, three.add(1), three, x[0]).getReal());
            });
    assertEquals("[x[0]*3]", model.outputs().toString());
  }

  @Test
  void aNumberOfAnotherTraceIsRefused() {
    List<Traced> cache = new ArrayList<>();
    Function<Traced[], Traced> caching =
        x -> {
          cache.add(x[0].exp());
          return cache.get(0);
        };
    assertEquals("[exp(x[0])]", trace(1, caching).outputs().toString());
    assertThrows(IllegalArgumentException.class, () -> trace(1, caching));
    assertThrows(IllegalArgumentException.class, () -> trace(1, x -> x[0].add(cache.get(0))));
  }

  @Test
  void aTraceNeedsAVariableAndItsOutputs() {
    assertThrows(IllegalArgumentException.class, () -> trace(0, x -> x[0]));
    assertThrows(IllegalArgumentException.class, () -> traceOutputs(1, x -> new Traced[0]));
    assertEquals(
        "output 0 of the traced method is null",
        assertThrows(NullPointerException.class, () -> traceOutputs(1, x -> new Traced[1]))
            .getMessage());
  }
}
