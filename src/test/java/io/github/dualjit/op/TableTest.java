package io.github.dualjit.op;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  private static final LocalCalculus DOUBLE = LocalCalculus.DOUBLE;

  /** Sums and products keep their ordinary factors where their value is NaN. */
  private static final Set<String> POLYNOMIAL =
      Set.of("+", "-", "*", "negate", "square", "fma", "where");

  private static Supplier<String> at(Op op, double[] x) {
    return () -> op + Arrays.toString(x);
  }

  @ParameterizedTest
  @EnumSource
  void nanIsPreferredAndReachesWhatItShould(LocalCalculus calculus) {
    for (Op op : Points.functions()) {
      for (double[] point : Points.awkward(op.arity())) {
        double[] x = Arrays.stream(point).map(calculus::round).toArray();
        double[] results = calculus.all(op, x);
        for (double result : results) {
          long unsigned = Double.doubleToRawLongBits(result) & Long.MAX_VALUE;
          assertTrue(!Double.isNaN(result) || unsigned == 0x7ff8L << 48, at(op, x));
        }
        for (int k = 0; k < x.length; k++) {
          if (op.passesNaN(k) && Double.isNaN(x[k])) {
            assertEquals(NaN, results[0], at(op, x));
          }
        }
        if (Double.isNaN(results[0]) && !POLYNOMIAL.contains(op.name())) {
          String pattern = nonZeros(op);
          for (int i = 0; i < pattern.length(); i++) {
            assertEquals(pattern.charAt(i) == '1' ? NaN : 0, results[i + 1], at(op, x));
          }
        }
      }
    }
  }

  /** A digit for each slope and each curvature, 0 if it is structurally zero. */
  private static String nonZeros(Op op) {
    StringBuilder slopes = new StringBuilder();
    StringBuilder curvatures = new StringBuilder();
    for (int k = 0; k < op.arity(); k++) {
      slopes.append(op.carefulSlope(k) == null ? 0 : 1);
      for (int l = 0; l <= k; l++) {
        curvatures.append(op.curvature(k, l) == null ? 0 : 1);
      }
    }
    return slopes.append(curvatures).toString();
  }

  @ParameterizedTest
  @CsvSource({
    "sign floor ceil rint trunc detach ^0, 00",
    "abs negate ^1, 10",
    "+ - mod min max minnum maxnum, 11000",
    "copysign ldexp, 10000",
    "*, 11010",
    "/ xlogy, 11011",
    "polygamma sincd, 01001",
    "pow hypot atan2 logaddexp, 11111",
    "fma, 111010000",
    "where, 011000000"
  })
  void structuralZeros(String names, String pattern) {
    for (String name : names.split(" ", -1)) {
      assertEquals(pattern, nonZeros(Ops.named(name)), name);
    }
  }

  @Test
  void plainSlopesAndTheirDerivativesAgreeWithTheCarefulOnes() {
    for (Op op : Points.functions()) {
      int compared = 0;
      for (double[] x : Points.grid(op.arity(), List.of(-1.7, -0.4, 0.3, 0.8, 1.3, 3.0))) {
        double value = op.evaluate(x);
        if (!Double.isFinite(value)) {
          continue;
        }
        compared++;
        for (int k = 0; k < x.length; k++) {
          assertClose(op.slope(k), op.carefulSlope(k), op, x);
          for (int l = 0; l < x.length && op.slope(k) != null; l++) {
            assertClose(RuleCalculus.derivative(op, op.slope(k), l), op.curvature(k, l), op, x);
          }
        }
      }
      assertTrue(compared >= 2, op.name());
    }
  }

  private static void assertClose(Rule plain, Rule careful, Op op, double[] x) {
    double expected = careful == null ? 0 : RuleCalculus.evaluate(careful, x, op.evaluate(x));
    double actual = plain == null ? 0 : RuleCalculus.evaluate(plain, x, op.evaluate(x));
    double tolerance = Double.isNaN(expected) ? 0 : 1e-13 * (1 + Math.abs(expected));
    assertEquals(expected, actual, tolerance, at(op, x));
  }

  @Test
  void plainSlopesHaveATextForm() {
    for (Op op : Points.functions()) {
      for (int k = 0; k < op.arity() && op.isNamedFunction(); k++) {
        assertPrintable(op.slope(k));
        assertPrintable(op.taken(k));
      }
    }
  }

  private static void assertPrintable(Rule rule) {
    if (rule != null && rule.kind() == Rule.Kind.CALL) {
      Op op = rule.op();
      boolean operator = op.equals(Ops.NEGATE) || op.name().matches("[-+*/<>=!&|]+");
      assertTrue(op.isNamedFunction() || operator, op.name());
      assertEquals(op.arity(), rule.operands().size(), op.name());
      rule.operands().forEach(TableTest::assertPrintable);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {-4, -3, -2, -1.5, -1, -0.5, -0.0, 0, 0.5, 1, 1.5, 2, 3, 4})
  void constantPowersAgreeWithPow(double exponent) {
    Op op = Ops.powerOf(exponent);
    for (double[] x : Points.awkward(1)) {
      double[] general = DOUBLE.all(Ops.POW, x[0], exponent);
      double[] special = DOUBLE.all(op, x);
      if (general[0] == 0) {
        assertEquals(general[0], special[0], at(op, x));
      }
      assertWithin(4, general[0], special[0], at(op, x));
      assertWithin(8, general[1], special[1], at(op, x));
      if (!Double.isNaN(x[0])) {
        assertWithin(32, general[3], special[2], at(op, x));
      }
    }
  }

  private static void assertWithin(int ulps, double expected, double got, Supplier<String> where) {
    assertEquals(expected, got, Double.isFinite(expected) ? ulps * Math.ulp(expected) : 0, where);
  }

  @Test
  void otherExponentsAreLeftToPow() {
    for (double exponent : new double[] {5, -5, 2.5, 0.25, NaN, POSITIVE_INFINITY}) {
      assertNull(Ops.powerOf(exponent));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "sqrt, -0.0, -0.0, Infinity, -Infinity",
    "log, -0.0, -Infinity, Infinity, -Infinity",
    "log2, 4.9e-324, -1074, Infinity, -Infinity",
    "cbrt, -Infinity, -Infinity, 0, 0",
    "atan, Infinity, 1.5707963267948966, 0, 0",
    "asin, -1, -1.5707963267948966, Infinity, -Infinity",
    "sinc, Infinity, 0, 0, 0",
    "tanh, -Infinity, -1, 0, 0",
    "asinh, -Infinity, -Infinity, 0, 0",
    "acosh, Infinity, Infinity, 0, 0",
    "logistic, -Infinity, 0, 0, 0",
    "logistic, Infinity, 1, 0, 0",
    "softplus, -Infinity, 0, 0, 0",
    "softplus, Infinity, Infinity, 1, 0",
    "erf, -Infinity, -1, 0, 0",
    "erfc, -Infinity, 2, 0, 0",
    "normcdf, Infinity, 1, 0, 0",
    "gamma, 0, Infinity, -Infinity, Infinity",
    "gamma, Infinity, Infinity, Infinity, Infinity",
    "lgamma, 0, Infinity, -Infinity, Infinity",
    "lgamma, -3, Infinity, NaN, NaN",
    "lgamma, Infinity, Infinity, Infinity, 0",
    "digamma, Infinity, Infinity, 0, 0"
  })
  void limits(String name, double x, double value, double slope, double curvature) {
    assertArrayEquals(new double[] {value, slope, curvature}, DOUBLE.all(Ops.named(name), x), 0.0);
  }

  @Test
  void edgesOfTwoArguments() {
    assertArrayEquals(new double[6], DOUBLE.all(Ops.POW, 0, 2.5), 0.0);
    assertArrayEquals(new double[6], DOUBLE.all(Ops.POW, POSITIVE_INFINITY, -1), 0.0);
    assertArrayEquals(
        new double[] {NEGATIVE_INFINITY, 0.5, 0.5, 0.25, -0.25, 0.25},
        DOUBLE.all(Ops.named("logaddexp"), NEGATIVE_INFINITY, NEGATIVE_INFINITY));
    Op mod = Ops.named("mod");
    assertEquals(-9, DOUBLE.slope(mod, 1, 1, 0.1));
    assertEquals(-0.0, mod.evaluate(4, -2));
    assertEquals(3, Ops.named("copysign").evaluate(-3, Double.longBitsToDouble(0xfff8L << 48)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"polygamma", "sincd"})
  void anOrderIsAWholeNumberOfAnySize(String name) {
    Op op = Ops.named(name);
    for (double order : new double[] {-1, 0.5, POSITIVE_INFINITY, NaN}) {
      assertEquals(NaN, op.evaluate(order, 1.5));
    }
    for (double order : new double[] {0, 1e3, 1e9, 1e18, 1e300}) {
      for (double x : new double[] {-7.25, 0.1, order / Math.E + 1, order + 1, 1e305}) {
        assertFalse(Double.isNaN(op.evaluate(order, x)), order + ", " + x);
      }
    }
  }

  @Test
  void aliasesAndTheOneMacro() {
    Map.of(
            "ln",
            "log",
            "arcsin",
            "asin",
            "arccos",
            "acos",
            "arctan",
            "atan",
            "arctan2",
            "atan2",
            "sigmoid",
            "logistic",
            "minimum",
            "min",
            "maximum",
            "max",
            "clip",
            "clamp",
            "fabs",
            "abs")
        .forEach((alias, name) -> assertSame(Ops.named(name), Ops.findFunction(alias)));
    assertEquals(List.of(Ops.named("clamp")), Ops.all().stream().filter(Op::isMacro).toList());
    assertEquals(2, Ops.named("clamp").evaluate(5, 1, 2));
    assertEquals(1, Ops.named("clamp").evaluate(-5, 1, 2));
  }
}
