package io.github.dualjit.code;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.dualjit.Jit;
import io.github.dualjit.code.Code.Disagreement;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** A comparison reports the numbers that are wrong, and no others. */
class CompareTest {
  private static GradientKernel kernel(Code.Objective f, int variables) {
    return Jit.standard().gradient(Code.of(variables, f));
  }

  private static DynamicTest agrees(String name, Code.Objective f, double... x) {
    return dynamicTest(
        name, () -> assertEquals(List.of(), Code.compare(kernel(f, x.length), f, x)));
  }

  /** At many points of either sign, whose sizes lie between two powers of ten. */
  private static DynamicTest agreesBetween(String name, int low, int high, Code.Objective f) {
    return dynamicTest(
        name,
        () -> {
          GradientKernel kernel = kernel(f, 1);
          Random random = new Random(1);
          for (int i = 0; i < 2000; i++) {
            double[] x = {Math.pow(10, random.nextDouble(low, high)) * (i % 2 == 0 ? 1 : -1)};
            assertEquals(List.of(), Code.compare(kernel, f, x), "at " + x[0]);
          }
        });
  }

  private static DynamicTest reports(String name, Code.Objective f, double x, double slope) {
    return dynamicTest(
        name,
        () -> {
          List<Disagreement> found = Code.compare(kernel(f, 1), f, new double[] {x});
          assertEquals(List.of(0), found.stream().map(Disagreement::variable).toList());
          assertEquals(slope, found.get(0).method(), 1e-2 * Math.abs(slope));
        });
  }

  private static double bisected(double a, double tolerance) {
    double low = 0;
    double high = 4;
    while (high - low > tolerance) {
      double middle = (low + high) / 2;
      if (middle * middle < a) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static double newton(double a) {
    double root = 1;
    while (Math.abs(root * root - a) > 1e-12 * a) {
      root = (root + a / root) / 2;
    }
    return root;
  }

  private static double checked(double t) {
    if (t < 0) {
      throw new IllegalArgumentException("negative");
    }
    return t;
  }

  @TestFactory
  List<DynamicTest> rightKernels() {
    double[] data = Methods.draws(5000, 1);
    double mean = Arrays.stream(data).average().orElseThrow();
    return List.of(
        agrees("unlike scales", x -> Math.sin(1e9 * x[0]) * Math.log(x[1]), 2e-9, 3e12),
        agrees("a large value", x -> 1e15 + x[0] * x[1], 0.3, 2),
        agrees("a narrow peak", x -> x[0] + Math.exp(-Math.pow(1e3 * (x[0] - 1e3), 2)), 1000.001),
        agrees("a narrow step at zero", x -> x[0] + 1e-9 * Math.tanh(1e9 * x[0]), 0),
        agrees("a minimum", x -> Math.pow(1 - x[0], 2) + Math.pow(x[1], 4), 1, 0),
        agrees(
            "kinks", x -> Math.abs(x[0]) + Math.max(x[1], 0) + Math.abs(x[2] - 1e-4), 0, 0, 1e-4),
        agrees("a jump", x -> x[0] > 1 ? 5 + x[0] : -x[0], 1),
        agrees("an infinite slope", x -> Math.sqrt(x[0]), 0),
        agrees("a throw on one side", x -> Math.exp(checked(x[0])), 0),
        agrees("a throw at the point", x -> checked(x[0]), -1),
        agrees("an infinite value", x -> 1 / x[0], 0),
        agrees("an infinite point", x -> Math.atan(x[0]), Double.POSITIVE_INFINITY),
        agrees(
            "a sum that cancels",
            x -> {
              double sum = 0;
              for (double entry : data) {
                sum += entry - x[0];
              }
              return sum;
            },
            mean),
        agreesBetween("waves", -12, 12, x -> Math.sin(3 * x[0])),
        agreesBetween("waves on a slope", -12, 7, x -> x[0] + Math.sin(x[0])),
        agreesBetween("a pole", -100, 100, x -> 1 / x[0]),
        agreesBetween("a logarithm", -200, 200, x -> Math.log(x[0])),
        agreesBetween("an exponential", -12, 3, x -> Math.exp(x[0])),
        agreesBetween("an offset", -6, 6, x -> 1e12 + x[0] * x[0]),
        agreesBetween("a tail", -3, 3, x -> Math.log(1 + Math.exp(-Math.abs(x[0])))),
        agreesBetween("cancellation", -4, 1, x -> 1 - Math.cos(x[0])),
        agreesBetween("floats", -3, 1, x -> (float) Math.exp(x[0]) + x[0]),
        agreesBetween("an iteration", -3, 3, x -> newton(Math.abs(x[0]))));
  }

  @TestFactory
  List<DynamicTest> stepsWithOtherDerivatives() {
    double slope = 0.5 / Math.sqrt(2);
    return List.of(
        reports("the narrow side", x -> x[0] == 0 ? 1 : Math.expm1(x[0]) / x[0], 0, 0.5),
        reports("with cancellation", x -> x[0] == 0 ? 1 : (Math.exp(x[0]) - 1) / x[0], 0, 0.5),
        reports("at a small scale", x -> x[0] == 0 ? 0 : Math.tanh(1e9 * x[0]), 0, 1e9),
        reports("beside a throw", x -> x[0] == 0 ? 0 : checked(x[0]), 0, 1),
        reports("beside NaN", x -> x[0] == 0 ? 0 : Math.pow(Math.sqrt(x[0]), 2), 0, 1),
        reports("bisection", x -> bisected(x[0], 1e-12), 2, slope),
        reports("coarse bisection", x -> bisected(x[0], 1e-6), 2, slope),
        reports("bisection in a sum", x -> x[0] + bisected(x[0], 1e-10), 2, 1 + slope),
        reports("a point that is small by chance", x -> bisected(2 + x[0], 1e-12), 1e-14, slope),
        reports("a start at the answer", x -> newton(x[0]), 1, 0.5));
  }

  @Test
  void aSlightErrorIsFoundAtAnyScale() {
    GradientKernel kernel =
        Jit.standard().gradient(Formula.parse("x^3 + 1e-4*(x^3 - detach(x^3))"));
    for (double at : new double[] {1e-30, 1e-5, -1, 7, 1e30}) {
      List<Disagreement> found = Code.compare(kernel, x -> Math.pow(x[0], 3), new double[] {at});
      assertEquals(1, found.size(), "at " + at);
      assertEquals(1.0001, found.get(0).kernel() / found.get(0).method(), 1e-7);
    }
  }

  @Test
  void dataThatHasChangedShowsInTheValue() {
    double[] offset = {1};
    Code.Objective f = x -> x[0] + offset[0];
    GradientKernel kernel = kernel(f, 1);
    offset[0] = 2;
    List<Disagreement> found = Code.compare(kernel, f, new double[] {3});
    assertEquals(List.of(new Disagreement(0, Disagreement.VALUE, 4, 5)), found);
    assertEquals("[output 0: the kernel gives 4.0, the method 5.0]", found.toString());
    assertThrows(UnsupportedOperationException.class, found::clear);
  }

  @Test
  void aKernelThatGivesNanIsReported() {
    List<Disagreement> found =
        Code.compare(kernel(x -> checked(x[0]), 1), x -> x[0], new double[] {-1});
    assertEquals(
        List.of(
            new Disagreement(0, Disagreement.VALUE, Double.NaN, -1),
            new Disagreement(0, 0, Double.NaN, 1)),
        found);
  }

  @Test
  void aJacobianIsComparedInEitherLayout() {
    Model model = Formula.parse("a*b; 2*a; b");
    Code.Outputs f =
        (x, out) -> {
          out[0] += x[0] * x[1];
          out[1] += 2 * x[0] + (x[1] - 4);
          out[2] += x[1];
        };
    for (JacobianKernel kernel :
        List.of(Jit.standard().jacobian(model), Jit.standard().sparseJacobian(model))) {
      assertEquals(
          "[output 1 by x[1]: the kernel gives 0.0, differences 1.0]",
          Code.compare(kernel, f, new double[] {0.5, 4}).toString());
    }
  }

  @Test
  void thePointIsNeverChanged() {
    Code.Objective f = x -> x[0] *= x[1];
    double[] point = {2, 3};
    assertEquals(List.of(), Code.compare(kernel(f, 2), f, point));
    assertArrayEquals(new double[] {2, 3}, point);
  }

  @Test
  void aPointOfAnotherLengthIsRefused() {
    GradientKernel kernel = kernel(x -> x[0], 1);
    assertThrows(
        IllegalArgumentException.class, () -> Code.compare(kernel, x -> x[0], new double[2]));
  }
}
