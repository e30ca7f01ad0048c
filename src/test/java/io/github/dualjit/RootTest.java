package io.github.dualjit;

import static io.github.dualjit.expr.Functions.constant;
import static io.github.dualjit.expr.Functions.sin;
import static io.github.dualjit.expr.Functions.variable;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Expr;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Structures;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.expr.Variable;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.Dual;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.text.Formula;
import io.github.dualjit.text.FormulaException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which root is found, and how well. */
class RootTest {
  private static final Jit JIT = Jit.standard();
  private static final String KEPLER = "root(E = M, E - ecc*sin(E) - M)";

  private static double value(String formula) {
    return JIT.with(Backend.INTERPRETER).value(Formula.parse(formula)).evaluate(new double[0]);
  }

  @Test
  void solvesKeplersEquationWithTwoDerivatives() {
    HessianKernel kepler = JIT.hessian(Formula.parse(KEPLER, List.of("M", "ecc"), List.of()));
    double[] gradient = new double[2];
    double[] hessian = new double[4];
    for (double e : new double[] {0, 0.1, 0.5, 0.9, 0.999}) {
      for (double anomaly = -7; anomaly < 7; anomaly += 0.37) {
        double s = Math.sin(anomaly);
        double c = Math.cos(anomaly);
        double d = 1 - e * c;
        double found = kepler.evaluate(new double[] {anomaly - e * s, e}, gradient, hessian);
        assertEquals(anomaly, found, 4 * Math.ulp(anomaly) / d);
        assertArrayEquals(new double[] {1 / d, s / d}, gradient, 1e-11 / d);
        double mixed = (c - e) / (d * d * d);
        double byEcc = s * (2 * c * d - e * s * s) / (d * d * d);
        assertArrayEquals(
            new double[] {-e * s / (d * d * d), mixed, mixed, byEcc}, hessian, 1e-11 / (d * d * d));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.2", "3", "0.001..5", "0..1e100"})
  void findsAnImpliedVolatility(String start) {
    String call =
        """
        param S, K, T; d(v) = (log(S/K) + v^2*T/2)/(v*sqrt(T))
        call(v) = S*normcdf(d(v)) - K*normcdf(d(v) - v*sqrt(T))
        """;
    GradientKernel price = JIT.gradient(Formula.parse("var v\n" + call + "call(v)"));
    GradientKernel implied =
        JIT.gradient(Formula.parse("var c\n" + call + "root(v = " + start + ", call(v) - c)"));
    double[] vega = new double[1];
    double[] slope = new double[1];
    for (double strike : new double[] {70, 99, 140}) {
      for (double volatility : new double[] {0.12, 0.45, 1.5}) {
        double c = price.withParameters(100, strike, 2).evaluate(new double[] {volatility}, vega);
        assertEquals(
            volatility,
            implied.withParameters(100, strike, 2).evaluate(new double[] {c}, slope),
            1e-13);
        assertEquals(1, slope[0] * vega[0], 1e-11);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          root(z = 1, z^2 - 2)                  | 1.4142135623730951
          root(z = -1, z^2 - 2)                 | -1.4142135623730951
          root(z = 3, sin(z))                   | 3.141592653589793
          root(z = 7, sin(z))                   | 6.283185307179586
          root(z = 1, sin(z))                   | 0
          root(z = 0, z^2 - 4*z + 3)            | 1
          root(z = 50, atan(z) - 0.5)           | 0.5463024898437905
          root(z = 0, z^3 - 2*z + 2)            | -1.7692923542386314
          root(z = -5, log(z) - 1)              | 2.718281828459045
          root(z = 100, log(z) + 20)            | 2.061153622438558e-9
          root(z = 1000, exp(z) - 2)            | 0.6931471805599453
          root(z = -1000, exp(z) - 2)           | 0.6931471805599453
          root(z = 40, tanh(z) - 0.5)           | 0.5493061443340548
          root(z = 50, exp(-z^2) - 0.5)         | 0.8325546111576977
          root(z = 1e-300, z - 5)               | 5
          root(z = 1, z - 1e200)                | 1e200
          root(z = 1, z - 1e-200)               | 1e-200
          root(z = 3, 1e-300*(z - 1))           | 1
          root(z = 3, 1/z - 2)                  | 0.5
          root(z = 2, cbrt(z - 1))              | 1
          root(z = 2, z - 2)                    | 2
          root(z = 1.4142135623730951, z^2 - 2) | 1.4142135623730951
          root(z = 0..2, z^2 - 2)               | 1.4142135623730951
          root(z = 2..0, z^2 - 2)               | 1.4142135623730951
          root(z = 0..2, z^2 - 4)               | 2
          root(z = 0..9, log(z))                | 1
          root(z = -1..2, z^3)                  | 0
          root(z = -inf..inf, atan(z) - 1)      | 1.5574077246549023
          root(z = 0..1e300, z - 1e-300)        | 1e-300
          root(z = 1.414213562373095..1.4142135623730954, z^2 - 2) | 1.4142135623730951
          root(z = 3, (z - 1)^2)                | 1
          root(z = 3, (z^2 - 2)^2)              | 1.4142135623730951
          root(z = 3, (z - 1)^4)                | 1
          root(z = 3, z^2)                      | 0
          root(z = 3, abs(z - 1))               | 1
          root(z = 0..3, z^2 + 1)               | NaN
          root(z = -2..2, z^2 - 1)              | NaN
          root(z = 1..2, tan(z))                | NaN
          root(z = -1..2, 1/z)                  | NaN
          root(z = 0..1e6, floor(z) - 0.5)      | NaN
          root(z = NaN..2, z)                   | NaN
          root(z = NaN, z)                      | NaN
          root(z = 1, z^2 + 1)                  | NaN
          root(z = 3, (z - 1)^2 + 1e-10)        | NaN
          root(z = 1, exp(-z))                  | NaN
          root(z = 20, exp(-z^2))               | NaN
          root(z = 1, 1/z)                      | NaN
          root(z = 0, z < 1 ? 2 - z : 10)       | NaN
          root(z = 1, 7)                        | NaN
          """)
  void findsTheRootOrNone(String formula, double root) {
    double found = value(formula);
    assertEquals(root, found, root == 0 || Double.isNaN(root) ? 0 : 16 * Math.ulp(root));
    assertEquals(found, JIT.value(Formula.parse(formula)).evaluate(new double[0]));
  }

  @Test
  void hasNoDerivativesWithoutARoot() {
    Model model = Formula.parse("root(z = 0..1, z^2 - a)");
    double[] gradient = new double[1];
    double[] hessian = new double[1];
    assertEquals(Double.NaN, JIT.hessian(model).evaluate(new double[] {4}, gradient, hessian));
    assertEquals(Double.NaN, gradient[0]);
    assertEquals(Double.NaN, hessian[0]);
    String cause = JIT.diagnose(model, new double[] {4}).orElseThrow().toString();
    assertTrue(
        cause.contains("root(z = 0..1, z^2 - a) is NaN") && cause.contains("no root was found"),
        cause);
  }

  @ParameterizedTest
  @CsvSource({"'root(z = 1, z^2 - a)', 0", "'root(z = 3, (z - a)^2)', 1"})
  void claimsNoWrongSlopeAtADoubleRoot(String formula, double a) {
    double[] gradient = new double[1];
    assertEquals(
        a, JIT.gradient(Formula.parse(formula)).evaluate(new double[] {a}, gradient), 1e-14);
    assertTrue(
        !Double.isFinite(gradient[0]) || (a == 1 && Math.abs(gradient[0] - 1) < 1e-12),
        () -> "" + gradient[0]);
  }

  private static UserFunction countingCube(AtomicInteger calls) {
    return UserFunction.of(
        "cube",
        z -> {
          calls.incrementAndGet();
          return z * z * z;
        },
        z -> 3 * z * z,
        z -> 6 * z);
  }

  @ParameterizedTest
  @EnumSource
  void solvesOnceForManyVariablesAndSeeds(Strategy strategy) {
    AtomicInteger calls = new AtomicInteger();
    Jit jit = JIT.with(strategy);
    double[] x = Models.array(30, i -> i < 8 ? 1 : 0);
    for (String declaration : List.of("var a[30]; ", "")) {
      Model model =
          Formula.parser()
              .with(countingCube(calls))
              .parse(declaration + "root(z = 1, cube(z) - sum(i = 0..29, a[i]))");
      jit.value(model).evaluate(x);
      int most = calls.getAndSet(0) + 2;
      double[] gradient = new double[30];
      jit.gradient(model).evaluate(x, gradient);
      assertArrayEquals(Models.array(30, i -> 1.0 / 12), gradient, 1e-15);
      assertTrue(calls.getAndSet(0) <= most);
      Dual dual = jit.dual(model, 3);
      dual.evaluate(x, Models.array(90, i -> i % 3));
      assertEquals(2, dual.value(), 1e-15);
      for (int k = 0; k < 3; k++) {
        assertEquals(2.5 * k, dual.partial(k), 1e-14);
      }
      assertTrue(calls.getAndSet(0) <= most);
    }
  }

  @Test
  void aZeroSeedDropsAnInfiniteSlopeOfARoot() {
    Dual dual = JIT.dual(Formula.parse("var a, b; root(z = 1, 2*z - sqrt(a) - b)"), 2);
    dual.evaluate(new double[] {0, 3}, new double[] {0, 1, 1, 0});
    assertEquals(0.5, dual.partial(0));
    assertEquals(Double.POSITIVE_INFINITY, dual.partial(1));
  }

  @Test
  void solvesOnceForAllDerivatives() {
    AtomicInteger calls = new AtomicInteger();
    UserFunction cube = countingCube(calls);
    Model model = Formula.parser().with(cube).parse("root(z = 1, cube(z) + z - a - b*c - d*f*g)");
    double[] x = {1, 2, 3, 4, 5, 6};
    JIT.value(model).evaluate(x);
    int toSolve = calls.getAndSet(0);
    JIT.gradient(model).evaluate(x, new double[6]);
    assertTrue(toSolve < 20 && calls.getAndSet(0) <= toSolve + 2, () -> toSolve + " calls");
    JIT.sparseHessian(model).evaluate(x, new double[6], new double[21]);
    assertTrue(calls.getAndSet(0) <= toSolve + 3);
    JIT.hessian(model).evaluate(x, new double[6], new double[36]);
    assertTrue(calls.get() <= toSolve + 3, () -> calls + " calls, and " + toSolve + " to solve");
  }

  @Test
  void treesAndTextMeanTheSame() {
    Variable e = variable("E");
    Variable m = variable("M");
    Expr tree = Structures.root(e, m, e.minus(variable("ecc").times(sin(e))).minus(m));
    assertEquals(KEPLER, tree.toString());
    assertEquals("root", tree.operation());
    assertEquals(Formula.parse(KEPLER), Model.of(tree));
    assertEquals(List.of(tree), Formula.parse("anomaly = " + KEPLER).outputs());
    assertEquals(
        "root(E = 0..M, E - 1)", Structures.root(e, constant(0), m, e.minus(1)).toString());
    assertFalse(Model.of(tree).variables().contains(e));
  }

  @Test
  void aFunctionOfTheUsersKeepsTheName() {
    assertEquals(3, value("root(a, n) = a^(1/n); root(9, 2)"));
    assertEquals(5, value("root(a) = a + 3; root(Math.root(z = 1, z - 2))"));
    assertEquals(List.of(variable("root")), Formula.parse("2*root").variables());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          root(x, 3)                    | write x^(1/n)
          root(z = 1)                   | what is to be zero
          root(z = 0..1..2, z)          | what is to be zero
          root(z = 1, z > 0)            | condition
          x[root(z = 1, z - 2)]         | it cannot hold a root
          k = root(z = 1, z - 2); x[k]  | depends on 'root(...)'
          var a; root(z = z, z - a)     | 'z' is not declared
          """)
  void refusesWhatIsMalformed(String formula, String cause) {
    String message =
        assertThrows(FormulaException.class, () -> Formula.parse(formula)).getMessage();
    assertTrue(message.contains(cause), message);
  }
}
