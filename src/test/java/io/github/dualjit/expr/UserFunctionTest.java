package io.github.dualjit.expr;

import static io.github.dualjit.expr.Functions.constant;
import static io.github.dualjit.expr.Functions.floor;
import static io.github.dualjit.expr.Functions.variable;
import static io.github.dualjit.expr.ModelTest.assertRefused;
import static io.github.dualjit.expr.TreeEvaluator.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.dualjit.text.Formula;
import io.github.dualjit.tree.Trees;
import java.io.NotSerializableException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.List;
import org.hipparchus.analysis.interpolation.SplineInterpolator;
import org.hipparchus.analysis.polynomials.PolynomialSplineFunction;
import org.junit.jupiter.api.Test;

class UserFunctionTest {
  private static final Variable X = variable("x");
  private static final double[] KNOTS = {-1, 0, 0.5, 2, 5};
  private static final double[] VALUES = {3, 1, 4, -2, -2};
  private static final UserFunction CUBE =
      UserFunction.of("cube", x -> x * x * x, x -> 3 * x * x, x -> 6 * x);

  @Test
  void partialsHaveATextFormInTheirOwnParserOnly() {
    Expr second = CUBE.apply(X.times(2)).derivative(X).derivative(X);
    assertEquals("4*cube_d2(x*2)", second.toString());
    assertEquals(48, at(second, 1));
    assertEquals(List.of(second), Formula.parser().with(CUBE).parse(second.toString()).outputs());
    assertRefused("unknown function 'cube'", () -> Formula.parse("cube(x)"));
    assertRefused("order 3 of the function 'cube'", () -> second.derivative(X));
  }

  @Test
  void aMissingPartialMattersOnlyWhereItIsNeeded() {
    UserFunction noise = UserFunction.of("noise", x -> x);
    assertEquals(constant(1), X.plus(floor(noise.apply(X))).derivative(X));
    assertEquals(constant(0), noise.apply(variable("y")).derivative(X));
    UserFunction once = UserFunction.of("once", x -> x, x -> 1);
    assertRefused(
        "order 2 of the function 'once'", () -> Trees.node(once.apply(X)).op().curvature(0, 0));
  }

  @Test
  void mixedPartialsAreSymmetricAndZerosAreInherited() {
    UserFunction area =
        UserFunction.of("area", (w, h) -> w * h)
            .withPartial((w, h) -> h, 0)
            .withPartial((w, h) -> w, 1)
            .withPartial((w, h) -> 1, 1, 0)
            .withZeroPartial(0, 0)
            .withZeroPartial(1, 1);
    Expr second = area.apply(X, X).derivative(X).derivative(X);
    assertEquals("2*area_d1_1(x, x)", second.toString());
    assertEquals(constant(0), second.derivative(X));
    assertRefused("given twice", () -> area.withPartial((w, h) -> 1, 0, 1));
    assertRefused("also as zero", () -> area.withZeroPartial(0));
    assertRefused("from 0 to 1", () -> area.withZeroPartial(2));
    assertRefused("its partial takes 1", () -> area.withPartial(w -> 1, 0));
    assertRefused("takes 2 argument(s), but was given 1", () -> area.apply(X));
  }

  static double weighted(double a, double b, double c, double d) {
    return a + 10 * b + 100 * c + 1000 * d;
  }

  @Test
  void aHandleServesForMoreArguments() throws ReflectiveOperationException {
    MethodType type = MethodType.methodType(double.class, Collections.nCopies(4, double.class));
    MethodHandle handle = MethodHandles.lookup().findStatic(getClass(), "weighted", type);
    Model model = Formula.parser().with(UserFunction.of("w", handle)).parse("w(x, 2, 3, 4)");
    assertEquals(4321, at(model.outputs().get(0), 1));
    assertThrows(NotSerializableException.class, () -> Streams.write(model));
    assertRefused("its type is", () -> UserFunction.of("w", MethodHandles.identity(int.class)));
  }

  @Test
  void namesCannotClash() {
    assertRefused("built-in", () -> UserFunction.of("Sin", x -> x));
    assertRefused("no subscript", () -> UserFunction.of("f[1]", x -> x));
    UserFunction rival = UserFunction.of("cube_d1", x -> x);
    assertRefused("another function", () -> Formula.parser().with(CUBE).with(CUBE).with(rival));
  }

  @Test
  void aLinearTableGoesOnBeyondItsEnds() {
    Expr table = UserFunction.linearTable("t", KNOTS, VALUES).apply(X);
    Expr slope = table.derivative(X);
    assertEquals(2.5, at(table, 0.25));
    assertEquals(5, at(table, -2));
    assertEquals(-2, at(table, Double.POSITIVE_INFINITY));
    assertEquals(6, at(slope, 0));
    assertEquals(Double.NaN, at(slope, Double.NaN));
    assertEquals(constant(0), slope.derivative(X));
  }

  @Test
  void aCubicTableIsTheNaturalSpline() {
    Expr table = UserFunction.cubicTable("t", KNOTS, VALUES).apply(X);
    for (int i = 0; i < KNOTS.length; i++) {
      assertEquals(VALUES[i], at(table, KNOTS[i]));
    }
    PolynomialSplineFunction oracle = new SplineInterpolator().interpolate(KNOTS, VALUES);
    double endSlope = oracle.polynomialSplineDerivative().value(5);
    assertEquals(-2 + 3 * endSlope, at(table, 8), 1e-12);
    for (int order = 0; order <= 3; order++) {
      for (double x = -1; x < 5; x += 0.125) {
        assertEquals(oracle.value(x), at(table, x), 1e-12);
      }
      for (int i = 0; i < KNOTS.length && order < 3; i++) {
        assertEquals(at(table, KNOTS[i] - 1e-12), at(table, KNOTS[i] + 1e-12), 1e-9);
      }
      table = table.derivative(X);
      oracle = oracle.polynomialSplineDerivative();
    }
    assertEquals(constant(0), table);
  }

  @Test
  void badTablesAreRefused() {
    double[] two = {0, 1};
    assertRefused("given 2 and 5", () -> UserFunction.linearTable("t", two, VALUES));
    assertRefused("must increase", () -> UserFunction.cubicTable("t", VALUES, KNOTS));
    assertRefused("finite", () -> UserFunction.cubicTable("t", two, new double[] {0, Double.NaN}));
    assertRefused("overflow", () -> UserFunction.linearTable("t", new double[] {0, 1e-320}, two));
    assertRefused(
        "overflow", () -> UserFunction.linearTable("t", new double[] {-1e308, 1e308}, two));
  }
}
