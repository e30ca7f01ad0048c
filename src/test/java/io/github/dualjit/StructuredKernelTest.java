package io.github.dualjit;

import static io.github.dualjit.ArgumentErrorsTest.assertRefused;
import static io.github.dualjit.Models.array;
import static io.github.dualjit.compile.Kind.blank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.compile.Compiler;
import io.github.dualjit.compile.Kind;
import io.github.dualjit.compile.Point;
import io.github.dualjit.compile.Settings;
import io.github.dualjit.compile.Tuning;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.Diagnosis;
import io.github.dualjit.kernel.Dual;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.JacobianKernel;
import io.github.dualjit.kernel.Kernel;
import io.github.dualjit.kernel.Sparsity;
import io.github.dualjit.text.Formula;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Binding data to kernels. */
class StructuredKernelTest {
  private static final Jit JIT = Jit.standard();
  private static final Class<IllegalArgumentException> BAD = IllegalArgumentException.class;
  private static final Class<IllegalStateException> UNBOUND = IllegalStateException.class;

  private static final Model GATHER =
      Formula.parse(
          """
          var w[d]
          param X[n, d], y[n]
          index from[n], to[n], last
          for i = 0..n-1
            h[to[i]] = w[from[i]]*X[i, 0]*y[i]
          end
          h[last]^2
          """);

  private static final Map<String, Object> DATA =
      Map.of(
          "X", new double[][] {{2, 0}, {3, 0}},
          "y", new double[] {1, 5},
          "from", new int[] {0, 1},
          "to", new int[] {3, 1},
          "last", 1);

  static Stream<Arguments> badBindings() {
    return Stream.of(
        Arguments.of("from", new int[] {0, 2}, List.of("line 5", "i = 1", "w[2]", "2 entries")),
        Arguments.of("to", new int[] {1, -4}, List.of("line 5", "i = 1", "h[-4]")),
        Arguments.of("last", 2, List.of("line 7", "h[2]", "before it is defined")),
        Arguments.of("to", new int[] {1, 1}, List.of("line 5", "i = 1", "h[1]", "twice")),
        Arguments.of("y", new double[3], List.of("line 2", "'y' has 3", "'n'", "2 x 2")),
        Arguments.of("X", new double[][] {{1, 2}, {3}}, List.of("line 2", "X[1] has length 1")),
        Arguments.of("from", new double[] {0, 0.5}, List.of("line 3", "from[1] is 0.5")),
        Arguments.of("form", new int[2], List.of("'form'", "'from'")),
        Arguments.of(
            "to", new int[] {1, Integer.MAX_VALUE - 1}, List.of("line 5", "'h'", "2147483647")));
  }

  @ParameterizedTest
  @MethodSource("badBindings")
  void aBadBindingIsExplainedAndLeavesTheKernelUsable(
      String name, Object value, List<String> words) {
    GradientKernel f = JIT.gradient(GATHER).withData(DATA);
    for (Kernel kernel :
        List.of(f, JIT.sparseHessian(GATHER).withData(DATA), JIT.dual(GATHER, 1).withData(DATA))) {
      assertRefused(BAD, () -> kernel.withData(Map.of(name, value)), words.toArray(String[]::new));
    }
    double[] gradient = blank(2);
    assertEquals(900, f.evaluate(new double[] {1, 2}, gradient));
    assertArrayEquals(new double[] {0, 900}, gradient);
    assertEquals(4, f.withData(Map.of("last", 3)).evaluate(new double[] {1, 2}, gradient));
    assertArrayEquals(new double[] {8, 0}, gradient);
  }

  @Test
  void limitsRefuseWorkThatIsNeverBegun() {
    GradientKernel cube =
        JIT.gradient(
            Formula.parse("var a\nindex n\nsum(i = 1..n, sum(j = 1..n, sum(k = 1..n, a*k)))"));
    assertRefused(BAD, () -> cube.withData(Map.of("n", 1_000_000)), "line 3", "steps limit");
    assertEquals(2 * 2 * 3, cube.withData(Map.of("n", 2)).evaluate(new double[] {1}, blank(1)));

    Model chain =
        Formula.parse(
            "var a[1]\nindex n\nh[0] = a[0]\nfor t = 1..n\nh[t] = sin(h[t-1])\nend\nh[n]");
    GradientKernel few = JIT.with(Limits.standard().withSteps(1000)).gradient(chain);
    assertRefused(BAD, () -> few.withData(Map.of("n", 1001)), "line 4", "1001", "limit is 1000");
    assertEquals(1, few.withData(Map.of("n", 1000)).variableCount());
    GradientKernel small = JIT.with(Limits.standard().withMemory(8000)).gradient(chain);
    assertRefused(
        BAD, () -> small.withData(Map.of("n", 1000)), "'h'", "8008 bytes", "limit is 8000");
    assertRefused(BAD, () -> small.withData(Map.of("n", 900)), "derivatives", "limit is 8000");
  }

  @ParameterizedTest
  @EnumSource
  void aCallNamesWhatIsUnbound(Kind kind) {
    Model model = Formula.parse("var a, b; param scale, y[n]; sum(i = 0..n-1, scale*y[i]*a*b)");
    Kernel kernel = kind.kernel(new Compiler(Settings.STANDARD, Tuning.STANDARD, null), model);
    Point point = Point.of(model, () -> 1);
    assertRefused(UNBOUND, () -> kind.prepare(kernel, point).run(), "y", "withData");
    assertEquals(List.of(2, 1), List.of(kernel.variableCount(), kernel.outputCount()));
    Kernel bound = kernel.withData(Map.of("y", new int[] {3, 4}));
    assertEquals(7, kind.prepare(bound, point).run().values()[0]);
  }

  @Test
  void sizesAndLayoutsAreKnownBeforeRealData() {
    Model model =
        Formula.parse("var x[d]; param y[n]; index at[n]\nfor i = 0..n-1\ny[i]*x[at[i]]\nend");
    JacobianKernel f = JIT.sparseJacobian(model);
    assertRefused(UNBOUND, f::variableCount, "'d'");
    assertRefused(UNBOUND, f::layout, "d");
    JacobianKernel sized = f.withData(Map.of("d", 4));
    assertEquals(4, sized.variableCount());
    assertRefused(UNBOUND, sized::outputCount, "'at'");
    JacobianKernel shaped = sized.withData(Map.of("at", new int[] {3, 0, 3}));
    assertEquals(3, shaped.outputCount());
    Sparsity layout = shaped.layout();
    assertArrayEquals(
        new int[] {3, 0, 3}, IntStream.range(0, layout.size()).map(layout::column).toArray());
    double[] x = {1, 2, 3, 4};
    double[] values = blank(3);
    double[] entries = blank(3);
    assertRefused(UNBOUND, () -> shaped.evaluate(x, values, entries), "(y)");
    shaped.withData(Map.of("y", new double[] {5, 6, 7})).evaluate(x, values, entries);
    assertArrayEquals(new double[] {20, 6, 28}, values);
    assertArrayEquals(new double[] {5, 6, 7}, entries);
  }

  @ParameterizedTest
  @EnumSource
  void bindingGeneratesNoClass(Kind kind) {
    Model model = Formula.parse("var a, b; param y[n]; index k[n]; sum(i = 0..n-1, a*b*y[k[i]])");
    List<byte[]> classes = new ArrayList<>();
    Kernel kernel = kind.kernel(new Compiler(Settings.STANDARD, Tuning.STANDARD, classes), model);
    int compiled = classes.size();
    assertTrue(compiled > 0);
    for (int n : new int[] {0, 3, 50_000}) {
      Kernel bound = kernel.withData(Map.of("y", array(n, i -> 2), "k", new int[n]));
      assertEquals(2 * n, kind.prepare(bound, Point.of(model, () -> 1)).run().values()[0]);
      assertSame(kernel.getClass(), bound.getClass());
    }
    assertEquals(compiled, classes.size());
  }

  @Test
  void writtenOutKernelsBindParametersByName() {
    Model model = Formula.parse("a*x^2 + c*t").parameterize("a", "c", "t");
    double[] x = {3};
    double[] gradient = blank(1);
    GradientKernel half = JIT.gradient(model).withData(Map.of("a", 2, "t", 1));
    assertRefused(UNBOUND, () -> half.evaluate(x, gradient), "(c)");
    assertRefused(BAD, () -> half.withData(Map.of("x", 1)), "'x' is a variable");
    assertEquals(23, half.withData(Map.of("c", 5)).evaluate(x, gradient));
    assertEquals(12, gradient[0]);

    Dual dual = JIT.dual(model).withParameters(1, 1, 1).withData(Map.of("a", 4));
    dual.evaluate(x);
    assertArrayEquals(new double[] {37, 24}, new double[] {dual.value(), dual.partial(0)});

    BatchKernel batch = JIT.batch(model, List.of("t")).withData(Map.of("c", 10, "a", 1));
    assertEquals(48, batch.sum(x, new double[][] {{1, 2}}, gradient));
    assertEquals(12, gradient[0]);
    assertRefused(BAD, () -> batch.withData(Map.of("t", 1)), "'t' is a column");
  }

  @Test
  void structuredDualsAndBatchesBindArrays() {
    Model model = Formula.parse("var a; param t, c[n]; sum(i = 0..n-1, c[i]*(a*t)^i)");
    Map<String, Object> data = Map.of("c", new double[] {1, 2, 3});
    Dual dual = JIT.dual(model).withData(data).withParameters(1);
    dual.evaluate(new double[] {2});
    assertArrayEquals(new double[] {17, 14}, new double[] {dual.value(), dual.partial(0)});
    Dual chained = dual.withData(Map.of("c", new double[] {0, 0, 1}));
    chained.evaluate(new Dual[] {dual});
    assertArrayEquals(new double[] {289, 476}, new double[] {chained.value(), chained.partial(0)});

    BatchKernel batch = JIT.batch(model, List.of("t"));
    double[][] columns = {{1, 0.5}};
    double[] gradient = blank(1);
    assertRefused(UNBOUND, () -> batch.sum(new double[] {2}, columns, gradient), "(n, c)");
    assertEquals(17 + 6, batch.withData(data).sum(new double[] {2}, columns, gradient));
    assertEquals(14 + 4, gradient[0]);
  }

  @Test
  void aDiagnosisNamesTheLineAndTheStep() {
    Model model =
        Formula.parse(
                """
                var a
                param y[n]
                h[0] = a
                for t = 1..n-1
                  h[t] = sqrt(h[t-1] - y[t])
                end
                h[n-1]
                """)
            .withData(Map.of("y", new double[] {0, 0, 2, 0}));
    assertEquals(Optional.empty(), JIT.diagnose(model, new double[] {9}));
    Diagnosis value = JIT.diagnose(model, new double[] {1}).orElseThrow();
    assertEquals(
        "line 5, t = 2: sqrt(h[t - 1] - y[t]) is NaN; its argument is -1.0", value.toString());
    Diagnosis slope = JIT.diagnose(model, new double[] {4}).orElseThrow();
    assertEquals(
        "line 5, t = 2: sqrt(h[t - 1] - y[t]) is 0.0, but its partial by a is not finite;"
            + " its argument is 0.0",
        slope.toString());
  }
}
