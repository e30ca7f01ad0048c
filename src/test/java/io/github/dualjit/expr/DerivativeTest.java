package io.github.dualjit.expr;

import static io.github.dualjit.expr.Functions.variable;
import static io.github.dualjit.expr.TreeEvaluator.at;
import static io.github.dualjit.expr.TreeEvaluator.evaluate;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.text.Formula;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.hipparchus.analysis.differentiation.DSFactory;
import org.hipparchus.analysis.differentiation.DerivativeStructure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DerivativeTest {
  private static final Variable X = variable("x");
  private static final DSFactory ORACLE = new DSFactory(1, 2);

  private static Expr parse(String text) {
    return Formula.parse(text).outputs().get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x^3 | 3*x^2",
        "x*x + 5*y | 2*x",
        "y | 0",
        "x^0 + x^1 | 1",
        "x^(1 + 2)*1 | 3*x^2",
        "x*sin(x) | sin(x) + x*cos(x)",
        "cos(3*x) | -3*sin(3*x)",
        "sqrt(x^2 + y^2) | x/sqrt(x^2 + y^2)",
        "(1 - x)^2 + 100*(y - x^2)^2 | -2*(1 - x) - 400*x*(y - x^2)",
        "x > 0 ? x^2 : -x | where(x > 0, 2*x, -1)",
        "floor(x) + detach(x)*x | detach(x)",
        "ldexp(x^2, y) | ldexp(2*x, y)",
        "digamma(x) | polygamma(1, x)"
      })
  void derivativesAreReadable(String formula, String derivative) {
    assertEquals(derivative, parse(formula).derivative(X).toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "where(x > 0, sqrt(x), x*x) | -3 | -6 | 2",
        "minnum(x^2, sqrt(x)) | -3 | -6 | 2",
        "max(sqrt(x + 3), x^2) | -3 | -6 | 2",
        "max(x*x, 2*x) | 2 | 3 | 1",
        "clamp(x^2, 0, 4) | 2 | 2 | 1",
        "prod(x, x - 2, x) | 2 | 4 | 8",
        "quantize(x^2, e4m3, saturate) | 3 | 6 | 2",
        "quantize(x^2, e4m3, saturate) | 30 | 0 | 0",
        "0x1p-600*x*x*x | 0x1p600 | 0x3p600 | 6"
      })
  void branchesTiesAndZerosAreRight(String formula, double x, double first, double second) {
    Expr derivative = parse(formula).derivative(X);
    assertEquals(first, at(derivative, x), 0);
    assertEquals(second, at(derivative.derivative(X), x), 0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sqrt(x)",
        "cbrt(x)",
        "hypot(x, 2*x - 1)",
        "fma(x, x, x)",
        "x^x",
        "exp2(x)",
        "exp10(x)",
        "expm1(x)",
        "log2(x)",
        "log10(x)",
        "log1p(x)",
        "tan(x)",
        "asin(x)",
        "acos(x)",
        "atan(x)",
        "atan2(x, 1 - x)",
        "sinc(x)",
        "sinh(x)",
        "tanh(x)",
        "asinh(x)",
        "acosh(1 + x)",
        "atanh(x)",
        "logistic(x)",
        "softplus(x)",
        "logaddexp(x, -x)",
        "xlogy(x, x)",
        "erf(x)",
        "erfc(x)",
        "normcdf(x)",
        "gamma(x)",
        "lgamma(x)",
        "mod(5*x, x^2)",
        "copysign(x, -x)"
      })
  void eachOrderIsTheSlopeOfTheOneBefore(String formula) {
    Expr f = parse(formula);
    double h = 1e-5;
    for (int order = 1; order <= 4; order++) {
      double difference = (at(f, 0.6 + h) - at(f, 0.6 - h)) / (2 * h);
      f = f.derivative(X);
      assertEquals(difference, at(f, 0.6), 1e-7 * (1 + Math.abs(difference)), "order " + order);
    }
  }

  @Property(seed = "13", tries = 1000)
  void tidyingKeepsTheValue(@ForAll long seed) {
    Expr f = RandomTrees.arithmetic(seed, 6);
    Map<String, Double> point = Map.of("x", 0.7, "y", -1.3);
    DerivativeStructure expected = oracle(f);
    if (Double.isFinite(expected.getPartialDerivative(2))) {
      for (int order = 1; order <= 2; order++) {
        f = f.derivative(X);
        double want = expected.getPartialDerivative(order);
        double scale = 1 + Math.abs(want) + Math.abs(expected.getValue());
        assertEquals(want, evaluate(f, point), 1e-6 * scale, f::toString);
      }
    }
  }

  private static DerivativeStructure oracle(Term term) {
    List<DerivativeStructure> u = term.operands().stream().map(DerivativeTest::oracle).toList();
    return switch (term.operation()) {
      case "constant" -> ORACLE.constant(term.constantValue().orElseThrow());
      case "variable" -> term.equals(X) ? ORACLE.variable(0, 0.7) : ORACLE.constant(-1.3);
      case "+", "sum" -> u.stream().reduce(DerivativeStructure::add).orElseThrow();
      case "*", "prod" -> u.stream().reduce(DerivativeStructure::multiply).orElseThrow();
      case "-" -> u.get(0).subtract(u.get(1));
      case "/" -> ORACLE.constant(1).divide(u.get(1)).multiply(u.get(0));
      case "negate" -> u.get(0).negate();
      case "square" -> u.get(0).square();
      case "sin" -> u.get(0).sin();
      default -> throw new AssertionError(term.operation());
    };
  }

  @Test
  void aProductHasADerivativeOfLinearSize() {
    Expr derivative = parse("prod(i = 1..2000, 1 + i*x)").derivative(X);
    assertTrue(TreeEvaluator.distinctNodes(derivative) < 12 * 2000);
    assertEquals(2000 * 2001 / 2.0, at(derivative, 0));
  }
}
