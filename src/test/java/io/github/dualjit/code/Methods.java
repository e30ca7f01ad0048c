package io.github.dualjit.code;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.Strategy;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.DynamicTest;

/** Holds a model to the method that it was read from: to its values, and to their differences. */
final class Methods {
  private static final double STEP = 1e-3;

  private Methods() {}

  /** A test that a method is read, and is right at a point where it is smooth or throws. */
  static DynamicTest read(String name, Code.Objective f, double... x) {
    return dynamicTest(name, () -> assertRight(Code.of(x.length, f), f, x));
  }

  /** The same, and that its loops stay loops. */
  static DynamicTest kept(String name, Code.Objective f, double... x) {
    return dynamicTest(
        name,
        () -> {
          Model model = Code.of(x.length, f);
          assertRight(model, f, x);
          assertTrue(model.toString().lines().count() < 700, "its loops have been unrolled");
        });
  }

  /** A test that a method is refused, with these words and a line of a test. */
  static DynamicTest refused(String words, int variables, Code.Objective f) {
    return dynamicTest(
        words,
        () -> {
          String message =
              assertThrows(CodeException.class, () -> Code.of(variables, f)).getMessage();
          assertTrue(message.contains(words) && message.matches("(?s).*Test.java:\\d+.*"), message);
        });
  }

  static double valueOf(Code.Objective f, double[] x) {
    try {
      return f.apply(x.clone());
    } catch (RuntimeException e) {
      return Double.NaN;
    }
  }

  static void assertRight(Model model, Code.Objective f, double[] x) {
    int n = x.length;
    double value = valueOf(f, x);
    GradientKernel standard = Jit.standard().gradient(model);
    double[] slopes = differences(y -> new double[] {valueOf(f, y)}, x);
    double[] curvatures = differences(y -> gradient(standard, y), x);
    for (Jit jit :
        List.of(Jit.standard(), Jit.standard().with(Strategy.FORWARD).with(Backend.INTERPRETER))) {
      double[] gradient = new double[n];
      assertEquals(
          value,
          jit.gradient(model).evaluate(x, gradient),
          Double.isNaN(value) ? 0 : 1e-12 * Math.abs(value));
      assertClose(slopes, gradient, value);
      HessianKernel sparse = jit.sparseHessian(model);
      double[] entries = new double[sparse.layout().size()];
      sparse.evaluate(x, gradient, entries);
      assertClose(slopes, gradient, value);
      double[] dense = new double[n * n];
      Arrays.fill(dense, Double.isNaN(value) ? value : 0);
      for (int entry = 0; entry < entries.length; entry++) {
        int row = sparse.layout().row(entry);
        int column = sparse.layout().column(entry);
        dense[row * n + column] = entries[entry];
        dense[column * n + row] = entries[entry];
      }
      assertClose(curvatures, dense, value);
    }
  }

  private static double[] gradient(GradientKernel kernel, double[] x) {
    double[] gradient = new double[x.length];
    kernel.evaluate(x, gradient);
    return gradient;
  }

  static void assertClose(double[] expected, double[] actual, double value) {
    double scale = Math.abs(value) + Arrays.stream(expected).map(Math::abs).max().orElse(0);
    assertArrayEquals(expected, actual, Double.isNaN(scale) ? 0 : 1e-7 * scale);
  }

  /** The Jacobian by rows, to the fourth order. */
  static double[] differences(UnaryOperator<double[]> f, double[] x) {
    int rows = f.apply(x).length;
    double[] jacobian = new double[rows * x.length];
    for (int j = 0; j < x.length; j++) {
      for (int steps : new int[] {-2, -1, 1, 2}) {
        double[] moved = x.clone();
        moved[j] += steps * STEP / 4;
        double[] values = f.apply(moved);
        for (int i = 0; i < rows; i++) {
          jacobian[i * x.length + j] +=
              (Math.abs(steps) == 1 ? 8.0 : -0.5) * steps * values[i] / (3 * STEP);
        }
      }
    }
    return jacobian;
  }

  static double[] draws(int count, long seed) {
    return new Random(seed).doubles(count, 0.2, 1.2).toArray();
  }
}
