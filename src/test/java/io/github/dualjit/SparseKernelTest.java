package io.github.dualjit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.compile.Kind;
import io.github.dualjit.compile.Variant;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.LagrangianKernel;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The sparse kernels of models that keep their loops. */
class SparseKernelTest {
  private static final Jit JIT = Jit.standard();
  private static final int N = 12;

  /** Edges on a ring, with one from a node to itself and one twice. */
  private static final Map<String, Object> DATA =
      Map.of(
          "n", N,
          "from", new int[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 3, 1},
          "to", new int[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0, 3, 2},
          "first", new int[] {0, 2, 2, 3, 6, 7, 7, 8, 9, 10, 11, 13, 14});

  private static final String INPUTS = "var a, x[n], p[n, 2]; index from[m], to[m], first[n+1]\n";

  private static Model model(String statements) {
    return Formula.parse(INPUTS + statements).withData(DATA);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // Gathers, with repeated subscripts.
        "for k = 0..m-1; x[from[k]]*x[to[k]]^2; sin(p[from[k], 0] - p[to[k], 1])*p[to[k], 0]; end",
        // Additions into an array.
        """
        for i = 0..n-1; P[i] = a; end
        for k = 0..m-1; f = x[from[k]]*exp(x[to[k]]); P[from[k]] += f; P[to[k]] += -f; end
        for i = 0..n-1; P[i]^2*x[i]; end""",
        // Arrays whose variables follow from their subscripts, and from index data.
        """
        for i = 0..n-1; R[i, 0] = cos(p[i, 0]); R[i, 1] = p[i, 0]*p[i, 1]*a; end
        for k = 0..m-1; d[k] = R[from[k], 0]*R[to[k], 1]; end
        for k = 0..m-1; d[m-1-k]*x[to[k]]; end""",
        // Functions of sums, over compressed rows and over all.
        "for i = 0..n-1; x[i]*tanh(sum(k = first[i]..first[i+1]-1, x[to[k]]*(x[i] + a))); end",
        "s = sum(i = 0..n-1, exp(x[i])); for i = 0..n-1; p[i, 0]/s; end",
        "sum(i = 0..n-1, x[i]^2)*sum(i = 0..n-1, p[i, 1])",
        // A subscript that is read after the sum.
        "sum(i = 0..n-1, x[i])*x[from[0]]; for k = 0..m-1; sum(i = 0..mod(k, n), x[i])*x[to[k]]; end",
        // Recurrences and folds.
        "h[0] = a; for t = 0..n-1; h[t+1] = sin(h[t])*x[t]; h[t+1]; end",
        "for i = 0..n-1; prod(k = first[i]..first[i+1]-1, x[to[k]]); end; max(i = 0..n-1, x[i]^3)",
        "logsumexp(i = 0..n-1, x[i]*a)",
        // Choices on whole numbers.
        "for i = 0..n-1; (where(i > 0, x[i-1], a) + where(i < n-1, x[i+1], 0))^2; end",
        "for i = 0..n-1; u = x[i]; v = p[i, 0]; where(i < 5, u*u, v)*a + u^mod(i, 3); end"
      })
  void layoutsAndEntriesAreThoseOfTheWrittenOutModel(String statements) {
    Model model = model(statements);
    Model writtenOut = Model.of(model.outputs(), model.variables(), List.of());
    int m = model.outputCount();
    double[] x = Models.array(model.variableCount(), i -> 0.3 + 0.05 * i);
    double[] weights = Models.array(m, i -> Math.cos(i));
    JacobianKernel jacobian = JIT.sparseJacobian(writtenOut);
    LagrangianKernel lagrangian = JIT.sparseLagrangian(writtenOut);
    for (Variant variant : List.of(Variant.STANDARD, Variant.STANDARD.coloured())) {
      JacobianKernel first =
          (JacobianKernel) Kind.SPARSE_JACOBIAN.kernel(variant.compiler(), model);
      assertEquals(jacobian.layout(), first.layout());
      assertClose(entries(jacobian, x), entries(first, x));
      LagrangianKernel second =
          (LagrangianKernel) Kind.LAGRANGIAN.kernel(variant.compiler(), model);
      assertEquals(lagrangian.layout(), second.layout());
      assertClose(results(lagrangian, x, weights), results(second, x, weights));
    }
  }

  private static void assertClose(double[] expected, double[] actual) {
    double size = Arrays.stream(expected).map(Math::abs).max().orElseThrow();
    assertArrayEquals(expected, actual, 1e-13 * size);
  }

  private static double[] entries(JacobianKernel kernel, double[] x) {
    double[] entries = Kind.blank(kernel.layout().size());
    kernel.evaluate(x, new double[kernel.outputCount()], entries);
    return entries;
  }

  /** The value, the gradient and the entries. */
  private static double[] results(LagrangianKernel kernel, double[] x, double[] weights) {
    double[] gradient = Kind.blank(x.length);
    double[] entries = Kind.blank(kernel.layout().size());
    double[] value = {kernel.evaluate(x, weights, gradient, entries)};
    return Stream.of(value, gradient, entries).flatMapToDouble(Arrays::stream).toArray();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          where(g[0] > 0, s, 0)                       | 6 0 0 0 12 0 0 0 18
          where(g[2] > 0, s, 0)                       | 0 0 0 0 0 0 0 0 0
          sum(k = 0..g[1], s*x[k])                    | 24 0 0 15 60 0 27 27 54
          where(g[1] > 0, sum(k = 0..n-1, x[k]*s), 0) | 42 0 0 15 96 0 30 39 162
          """)
  void dataThatIsReadAfterASumDecidesWhetherItCounts(String output, String triangle) {
    HessianKernel kernel =
        JIT.sparseHessian(
            Formula.parse("var x[n]; index g[n]; s = sum(i = 0..n-1, x[i]^3); " + output)
                .withData(Map.of("g", new int[] {1, 1, 0})));
    double[] entries = new double[kernel.layout().size()];
    kernel.evaluate(new double[] {1, 2, 3}, new double[3], entries);
    double[] dense = new double[9];
    for (int k = 0; k < entries.length; k++) {
      dense[3 * kernel.layout().row(k) + kernel.layout().column(k)] = entries[k];
    }
    assertArrayEquals(
        Stream.of(triangle.split(" ", -1)).mapToDouble(Double::parseDouble).toArray(), dense);
  }

  @Test
  void theSameVariableTwiceCancelsBeforeTheMask() {
    Model model =
        model("for k = 0..m-1; sqrt(abs(x[from[k]] - x[to[k]])); sqrt(x[from[k]] - x[to[k]]); end");
    JacobianKernel kernel = JIT.sparseJacobian(model);
    double[] entries = entries(kernel, Models.array(model.variableCount(), i -> i));
    int[] rows = kernel.layout().rowPointers();
    assertEquals(1, rows[26] - rows[25]);
    assertEquals(0.0, entries[rows[25]]);
  }

  @Test
  void aLayoutNeedsNoRealDataAndOutlastsIt() {
    JacobianKernel kernel =
        JIT.sparseJacobian(
            Formula.parse("var x[n]; param y[m]; index at[m]; for k = 0..m-1; y[k]*x[at[k]]; end"));
    assertThrows(IllegalStateException.class, kernel::layout);
    JacobianKernel shaped = kernel.withData(Map.of("n", 3, "at", new int[] {2, 0}));
    assertArrayEquals(new int[] {2, 0}, shaped.layout().columnIndices());
    JacobianKernel bound = shaped.withData(Map.of("y", new double[] {5, 7}));
    assertSame(shaped.layout(), bound.layout());
    assertArrayEquals(new double[] {5, 7}, entries(bound, new double[3]));
    assertArrayEquals(
        new int[] {1, 1}, bound.withData(Map.of("at", new int[] {1, 1})).layout().columnIndices());
  }

  /** The model calls {@code same} once for each step of a sweep. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "for i = 1..n-1; same(x[i])*x[i-1]*a; end | 1",
        "for i = 0..n-1; s[i] = 0; end; for i = 1..n-1; s[i-1] += same(x[i])^2; end"
            + "; for i = 0..n-1; s[i]*x[i]; end | 1",
        // One row of all the variables, after a recurrence; and one column in all the rows.
        "h[0] = 0; for t = 0..n-1; h[t+1] = h[t] + same(x[t]); end; h[n] | 1",
        "h[0] = 0; g[0] = a; for t = 0..n-1; h[t+1] = h[t] + x[t]; g[t+1] = sin(same(g[t]))*a"
            + "; g[t+1]; end; h[n] | 2"
      })
  void theSweepsOfAJacobianDoNotGrowWithTheModel(String statements, int sweeps) {
    AtomicLong calls = new AtomicLong();
    Model model = Formula.parser().with(Models.counted(calls)).parse("var a, x[n];" + statements);
    JacobianKernel kernel = JIT.sparseJacobian(model);
    for (int n : new int[] {2000, 20_000}) {
      JacobianKernel bound = kernel.withData(Map.of("n", n));
      calls.set(0);
      entries(bound, Models.array(n + 1, i -> 0.5));
      assertEquals(sweeps, Math.round((double) calls.get() / n));
    }
  }

  @Test
  void threadsChangeNoBit() {
    int n = 60_000;
    Model model =
        Formula.parse(
                "var x[n], w[3]; index at[n]; for i = 0..n-1; exp(w[mod(i, 3)])*w[at[i]]*sin(w[0]); end")
            .withData(Map.of("at", new Random(1).ints(n, 0, 3).toArray()));
    double[] x = Models.array(n + 3, Math::sin);
    double[] weights = Models.array(n, Math::cos);
    LagrangianKernel second = JIT.sparseLagrangian(model);
    assertArrayEquals(
        results(second, x, weights),
        results(second.withExecutor(ForkJoinPool.commonPool()), x, weights));
    JacobianKernel first =
        JIT.sparseJacobian(Formula.parse("var x[n]; for i = 1..n-1; x[i]*exp(x[i-1]); end"))
            .withData(Map.of("n", n + 3));
    AtomicLong tasks = new AtomicLong();
    Executor counting =
        task -> {
          tasks.incrementAndGet();
          ForkJoinPool.commonPool().execute(task);
        };
    assertArrayEquals(entries(first, x), entries(first.withExecutor(counting), x));
    assertTrue(tasks.get() > 0);
  }

  @Test
  void aMillionObservationsBindInTwoGigabytes() throws Exception {
    assertEquals("", ChildJvm.run(Cameras.class, "-Xmx2g"));
  }

  /** Points in the plane, each seen along a line by cameras that turn and move. */
  static final class Cameras {
    private static final String TEXT =
        """
        var camera[cameras, 9], point[points, 3]
        index cameraOf[n], pointOf[n]
        for c = 0..cameras-1
          R[c, 0] = cos(camera[c, 0] + camera[c, 1]); R[c, 1] = sin(camera[c, 0] + camera[c, 2])
        end
        for k = 0..n-1
          c = cameraOf[k]; p = pointOf[k]
          depth = point[p, 2] + sum(j = 3..8, camera[c, j])
          (R[c, 0]*point[p, 0] - R[c, 1]*point[p, 1])/depth
          (R[c, 1]*point[p, 0] + R[c, 0]*point[p, 1])/depth
        end
        """;

    public static void main(String[] arguments) {
      int n = 1_000_000;
      int cameras = 1000;
      int[] cameraOf = new Random(1).ints(n, 0, cameras).toArray();
      int[] pointOf = IntStream.range(0, n).map(k -> k / 5).toArray();
      JacobianKernel kernel =
          JIT.sparseJacobian(Formula.parse(TEXT))
              .withData(
                  Map.of(
                      "cameras",
                      cameras,
                      "points",
                      n / 5,
                      "cameraOf",
                      cameraOf,
                      "pointOf",
                      pointOf));
      assertEquals(24 * n, kernel.layout().size());
      int last = 24 * n - 12;
      assertEquals(9 * cameraOf[n - 1], kernel.layout().column(last));
      double[] x = Models.array(kernel.variableCount(), i -> i < 9 * cameras ? 0 : 2);
      assertArrayEquals(
          new double[] {1, 0, 1, -0.5, -0.5, -0.5, -0.5, -0.5, -0.5, 0, 0.5, -0.5},
          Arrays.copyOfRange(entries(kernel, x), last, last + 12));
    }
  }
}
