package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.NanMode;
import io.github.dualjit.kernel.ProductKernel;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The nests that have a transform of their own, at sizes on both sides of each length where their
 * code changes. The sweep back is held to the one forward, which none of those transforms meets.
 */
class LoopShapesTest {
  private static final int[] SIZES = {1, 2, 3, 5, 23, 25, 63, 65, 97, 100, 257, 1024, 1030};

  /** Each has the size {@code n}, and data {@code y[n]} and {@code g[n]}. */
  static final List<String> SHAPES =
      List.of(
          // A stencil that is gathered.
          "var x[n]; sum(i = 0..n-2, 100*(x[i+1] - x[i]^2)^2 + (1 - x[i])^2)",
          "var x[n]; sum(i = 2..n-2, (x[i-2]*x[i+1] - y[i]*x[i])^2)",
          // Entries that one addition fills, and others that only seem so.
          "var x[n]; sum(i = 0..n-1, y[i]*x[i]^3)",
          "var x[n]; sum(i = 0..n-1, y[i]*x[i]^3) + x[0]^2 + sum(i = 1..n-1, x[i]^2)",
          "var x[n]; sum(i = 0..n-1, where(i > 0, x[i]^2, x[n-1]^3))",
          "var x[n]; sum(i = 0..n-1, x[i]*x[n-1-i]^2)",
          // A stencil whose terms are too costly to gather.
          "var x[n]; sum(i = 1..n-1, exp(x[i] - x[i-1])/x[i])",
          // Steps in time, in rows, with edges.
          """
          var x[n]
          for i = 0..n-1
            u[0, i] = y[i]
          end
          for t = 0..10
            for i = 0..n-1
              right = where(i < n-1, x[i]*(u[t, i+1] - u[t, i]), 0)
              left = where(i > 0, x[i-1]*(u[t, i] - u[t, i-1]), 0)
              u[t+1, i] = u[t, i] + 0.2*(right - left)
            end
          end
          sum(i = 0..n-1, u[11, i]^2)
          """,
          // Both triangles of all pairs, which are packed.
          "var p[n, 2]; sum(i = 1..n-1, sum(j = 0..i-1, 1/(1 + (p[i, 0] - p[j, 0])^2 + (p[i, 1] - p[j, 1])^2)))",
          "var x[2*n]; sum(i = 0..n-2, sum(j = i+1..n-1, y[j]*x[2*j]/(x[2*i] + x[2*j + 1])))",
          // Data in tiles, from the first row and from another.
          "index d; var x[d]; param Z[n, d]; sum(i = 0..n-1, softplus(sum(j = 0..d-1, Z[i, j]*x[j])))",
          "index d; var x[d]; param Z[n, d]; sum(i = 1..n-1, erf(sum(j = 0..d-1, Z[i, j]*x[j])/4))",
          // Additions that meet, through an index and beside it.
          "var x[n]; sum(i = 0..n-1, x[i]*sqrt(1 + (x[g[i]] - x[g[n-1-i]])^2)/y[i])",
          // A recurrence with work before and after its core.
          """
          var x[n]
          h[0] = 1
          for t = 1..n-1
            h[t] = 0.5*h[t-1] + exp(-x[t]*y[t])
            cost[t] = log(h[t])*expm1(x[t])
          end
          sum(t = 1..n-1, cost[t])
          """,
          // A triangular solve, whose adjoint runs in place.
          """
          var x[n]
          for i = 0..n-1
            for j = 0..i-1
              L[i, j] = exp(-x[i] - x[j])/n
            end
            z[i] = y[i] - sum(k = 0..i-1, L[i, k]*z[k])
          end
          sum(i = 0..n-1, z[i]^2)
          """,
          // Choices, which only some back ends vectorize.
          "var x[n]; sum(i = 0..n-1, where(x[i] < y[i] && !(x[i] > 1.3) || y[i] <= 0.6, log(x[i]), min(x[i], y[i])^2))");

  static Stream<String> shapes() {
    return SHAPES.stream();
  }

  static Model model(String shape) {
    return Formula.parse("param y[n]; index g[n]\n" + shape);
  }

  static Map<String, Object> data(String shape, int n, SplittableRandom random) {
    Map<String, Object> data = new HashMap<>();
    data.put("y", random.doubles(n, 0.5, 1.5).toArray());
    data.put("g", random.ints(n, 0, n).toArray());
    if (shape.contains("Z[")) {
      data.put("d", 9);
      data.put(
          "Z",
          Stream.generate(() -> random.doubles(9, -1, 1).toArray())
              .limit(n)
              .toArray(double[][]::new));
    }
    return data;
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void allBackEndsGiveTheGradient(String shape) {
    Model model = model(shape);
    Jit interpreter = Jit.standard().with(Backend.INTERPRETER);
    ProductKernel forward = interpreter.jacobianTimesVector(model);
    List<GradientKernel> kernels =
        Stream.of(Backend.values()).map(each -> Jit.standard().with(each).gradient(model)).toList();
    SplittableRandom random = new SplittableRandom(14);
    for (int n : SIZES) {
      Map<String, Object> data = data(shape, n, random);
      ProductKernel along = forward.withData(data);
      double[] x = random.doubles(along.variableCount(), 0.5, 1.5).toArray();
      double[] direction = random.doubles(x.length, -1, 1).toArray();
      double[] value = new double[1];
      double[] slope = new double[1];
      along.evaluate(x, direction, value, slope);
      double[] first = new double[x.length];
      kernels.get(0).withData(data).evaluate(x, first);
      double dot = 0;
      double size = 0;
      for (int i = 0; i < x.length; i++) {
        dot += first[i] * direction[i];
        size += Math.abs(first[i] * direction[i]);
      }
      // Where the heat has evened out, the slope is what is left of terms as large as the value.
      assertEquals(slope[0], dot, 1e-12 * size + Math.ulp(value[0]), "at " + n);
      for (GradientKernel kernel : kernels) {
        double[] gradient = new double[x.length];
        assertEquals(value[0], kernel.withData(data).evaluate(x, gradient), "at " + n);
        assertArrayEquals(first, gradient, "at " + n);
      }
    }
  }

  /** Fused products would leave what the rounding of one of them lost. */
  @ParameterizedTest
  @MethodSource("cancelling")
  void termsThatCancelLeaveExactlyZero(String term) {
    SplittableRandom random = new SplittableRandom(15);
    int n = 300;
    Map<String, Object> data =
        Map.of("y", random.doubles(n, 0.5, 1.5).toArray(), "g", IntStream.range(0, n).toArray());
    Model model = model("var x[n]; sum(i = 0..n-1, y[i]*(" + term + "))").withData(data);
    for (Backend backend : Backend.values()) {
      double[] gradient = new double[n];
      Jit.standard()
          .with(backend)
          .gradient(model)
          .evaluate(random.doubles(n, 0.5, 1.5).toArray(), gradient);
      assertArrayEquals(new double[n], gradient);
    }
  }

  @Test
  void aDifferenceOfEqualProductsIsZero() {
    double[] y = new SplittableRandom(17).doubles(300, 0.5, 1.5).toArray();
    Model model =
        model("var a; sum(i = 0..n-1, sin(a*y[i]) - sin(a*y[g[i]]))")
            .withData(Map.of("y", y, "g", IntStream.range(0, y.length).toArray()));
    double[] slope = {Double.NaN};
    Jit.standard().gradient(model).evaluate(new double[] {0.7}, slope);
    assertEquals(0.0, slope[0]);
  }

  @Test
  void aSmallFactorKeepsASumOfLargeTermsFinite() {
    double[] y = new double[300];
    Arrays.fill(y, 1e307);
    Model model = Formula.parse("var a; param y[n], c; sum(i = 0..n-1, a*y[i]*c)");
    for (NanMode mode : NanMode.values()) {
      double[] slope = new double[1];
      Jit.standard()
          .with(mode)
          .gradient(model.withData(Map.of("y", y, "c", 1e-10)))
          .evaluate(new double[] {1}, slope);
      assertEquals(3e299, slope[0], 1e286, mode.name());
    }
  }

  static Stream<String> cancelling() {
    return Stream.of(
        "sin(x[i])*y[i] - y[i]*sin(x[i])",
        "(x[i]*y[i])/(y[i]*x[i])",
        "x[i]/x[i]",
        "exp(x[i] - x[g[i]])",
        "(x[i]*y[i] - x[g[i]]*y[i])^2",
        "sqrt(x[i] - x[g[i]])");
  }
}
