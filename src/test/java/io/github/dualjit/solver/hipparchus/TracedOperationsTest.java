package io.github.dualjit.solver.hipparchus;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.GradientKernel;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.hipparchus.CalculusFieldElement;
import org.hipparchus.FieldElement;
import org.hipparchus.analysis.differentiation.DSFactory;
import org.hipparchus.analysis.differentiation.DerivativeStructure;
import org.hipparchus.exception.MathIllegalArgumentException;
import org.hipparchus.util.Binary64;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Compares each operation of the interface with Hipparchus's own fields. */
class TracedOperationsTest {
  private static final double INF = Double.POSITIVE_INFINITY;
  private static final double[] EDGES = {
    0, -0.0, 0.1, -0.3, 1, -1, 1.5, 2, -2.5, 3, -6, 7.5, 1e-300, 1e300, INF, -INF, Double.NaN
  };

  @TestFactory
  Stream<DynamicTest> everyOperationAgreesWithHipparchus() {
    return Arrays.stream(CalculusFieldElement.class.getMethods())
        .filter(method -> method.getReturnType() == FieldElement.class)
        .sorted(Comparator.comparing(Method::toString))
        .map(method -> DynamicTest.dynamicTest(method.toString(), () -> compare(method)));
  }

  private static void compare(Method method) {
    for (int n : new int[] {-3, -2, 0, 1, 2, 3, 4, 5}) {
      Model model = HipparchusAdapter.trace(2, x -> call(method, x[0], x[1], n));
      compareValues(method, n, Jit.standard().gradient(model));
      compareDerivatives(method, n, model);
      if (Arrays.stream(method.getParameterTypes()).noneMatch(Class::isPrimitive)) {
        return;
      }
    }
  }

  private static void compareValues(Method method, int n, GradientKernel kernel) {
    for (double x : EDGES) {
      for (double y : EDGES) {
        String at = method.getName() + " at " + x + ", " + y + ", " + n;
        double expected = call(method, new Binary64(x), new Binary64(y), n).getReal();
        assertClose(expected, call(method, Traced.of(x), Traced.of(y), n).getReal(), at);
        if (!differsByDesign(method.getName(), x)) {
          assertClose(expected, kernel.evaluate(new double[] {x, y}, new double[2]), at);
        }
      }
    }
  }

  private static boolean differsByDesign(String name, double x) {
    // Hipparchus squares the argument of these two, which overflows.
    return ((name.equals("asinh") || name.equals("acosh")) && Math.abs(x) >= 1e300)
        || (name.equals("getAddendum") && !Double.isFinite(x));
  }

  private static void compareDerivatives(Method method, int n, Model model) {
    var kernel = Jit.standard().hessian(model);
    DSFactory factory = new DSFactory(2, 2);
    for (double[] p : new double[][] {{0.3, 1.7}, {-0.6, 0.25}, {5.2, -1.5}, {-7.3, -2}}) {
      var expected = call(method, factory.variable(0, p[0]), factory.variable(1, p[1]), n);
      if (Arrays.stream(expected.getAllDerivatives()).allMatch(Double::isFinite)) {
        double[] gradient = new double[2];
        double[] hessian = new double[4];
        kernel.evaluate(p, gradient, hessian);
        String at = method.getName() + " at " + Arrays.toString(p) + ", " + n;
        assertArrayEquals(partials(expected, 1, 0, 0, 1), gradient, 1e-9, at);
        assertArrayEquals(partials(expected, 2, 0, 1, 1, 1, 1, 0, 2), hessian, 1e-9, at);
      }
    }
  }

  private static double[] partials(DerivativeStructure f, int... orders) {
    double[] partials = new double[orders.length / 2];
    Arrays.setAll(partials, i -> f.getPartialDerivative(orders[2 * i], orders[2 * i + 1]));
    return partials;
  }

  private static <T extends CalculusFieldElement<T>> T call(Method method, T x, T y, int n) {
    Class<T> element = x.getField().getRuntimeClass();
    Class<?>[] types = method.getParameterTypes();
    Object[] arguments = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      if (types[i] == int.class) {
        arguments[i] = n;
      } else if (types[i] == double.class) {
        arguments[i] = 0.5 * n + i;
      } else if (types[i] == double[].class) {
        arguments[i] = new double[] {2, -0.7};
      } else if (types[i].isArray()) {
        arguments[i] = Array.newInstance(element, 2);
        Array.set(arguments[i], 0, y);
        Array.set(arguments[i], 1, i == 0 ? y : x);
      } else {
        arguments[i] = i % 3 == 0 ? y : x;
      }
    }
    try {
      return element.cast(method.invoke(x, arguments));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(method.toString(), e);
    }
  }

  private static void assertClose(double expected, double actual, String at) {
    assertEquals(expected, actual, Double.isFinite(expected) ? 1e-13 * Math.abs(expected) : 0, at);
  }

  /** The value, and then the gradient. */
  private static double[] at(Function<Traced[], Traced> method, double... point) {
    double[] gradient = new double[point.length];
    Model model = HipparchusAdapter.trace(point.length, method);
    double value = Jit.standard().gradient(model).evaluate(point, gradient);
    return DoubleStream.concat(DoubleStream.of(value), Arrays.stream(gradient)).toArray();
  }

  @Test
  void zerosKeepTheirSignsAndHipparchussSlopes() {
    assertArrayEquals(new double[] {0, 1}, at(x -> x[0].abs(), 0));
    assertArrayEquals(new double[] {0, -1}, at(x -> x[0].abs(), -0.0));
    assertArrayEquals(new double[] {-0.0, -1}, at(x -> x[0].copySign(-2), 0));
    assertArrayEquals(new double[] {0, 1, 0}, at(x -> x[0].remainder(x[1]), 0, 3));
    assertArrayEquals(new double[] {-0.0, 1, 2}, at(x -> x[0].remainder(x[1]), -6, 3));
  }

  @Test
  void anOddRootOfANegativeNumberIsReal() {
    assertArrayEquals(new double[] {-2, 1 / 80.0}, at(x -> x[0].rootN(5), -32), 1e-15);
    assertArrayEquals(new double[] {Double.NaN, Double.NaN}, at(x -> x[0].rootN(4), -16));
  }

  @Test
  void ulpIsExactAroundEveryPowerOfTwo() {
    GradientKernel ulp = Jit.standard().gradient(HipparchusAdapter.trace(1, x -> x[0].ulp()));
    for (int exponent = -1074; exponent <= 1024; exponent++) {
      double power = Math.scalb(1.0, exponent);
      for (double x : new double[] {Math.nextDown(power), power, -Math.nextUp(power)}) {
        assertEquals(Math.ulp(x), ulp.evaluate(new double[] {x}, new double[1]));
      }
    }
  }

  @Test
  void aLinearCombinationSurvivesCancellation() {
    double a = 1 + 0x1p-30;
    assertArrayEquals(
        new double[] {0x1p-60, 2 * a, -1},
        at(x -> x[0].linearCombination(x[0], x[0], x[1], x[1].newInstance(-1)), a, 1 + 0x1p-29));
    assertArrayEquals(
        new double[] {1, 1, 1, 1},
        at(x -> x[0].linearCombination(new double[] {1, 1, 1}, x), 1e20, 1, -1e20));
    assertThrows(
        MathIllegalArgumentException.class,
        () -> at(x -> x[0].linearCombination(new double[] {1}, x), 1, 2));
  }
}
