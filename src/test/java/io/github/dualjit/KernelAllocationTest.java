package io.github.dualjit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.management.ThreadMXBean;
import io.github.dualjit.compile.Kind;
import io.github.dualjit.compile.Point;
import io.github.dualjit.compile.Tuning;
import io.github.dualjit.compile.Variant;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.Dual;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.rounding.FloatFormat;
import io.github.dualjit.rounding.RoundMode;
import io.github.dualjit.text.Formula;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Reads the thread's allocation counter in a JVM that has no escape analysis to hide anything. */
class KernelAllocationTest {
  @Test
  void noKernelAllocatesOnTheFastPathOrTheSlowOne() throws Exception {
    assertEquals(
        "the control allocates", ChildJvm.run(Probe.class, "-XX:TieredStopAtLevel=1").strip());
  }

  static final class Probe {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    public static void main(String[] arguments) {
      UserFunction own = UserFunction.of("own", x -> x * x, x -> 2 * x, x -> 2);
      Model small = Formula.parser().with(own).parse("sqrt(own(x) + y^2)*p").parameterize("p");
      Model large =
          Formula.parser()
              .with(own)
              .parse("sum(i = 0..39, sqrt(own(x[i]) + x[i+1]^2)*exp(x[i]*p))")
              .parameterize("p");
      Model structured =
          Formula.parser()
              .with(own)
              .parse(
                  """
              var x[n]
              param p, y[n]
              h[0] = x[0]
              for t = 1..n-1
                h[t] = sqrt(own(x[t]) + h[t-1]^2)*y[t]
              end
              sum(t = 0..n-1, h[t]*exp(x[t]*p)) + max(t = 0..n-1, x[t])
              """)
              .withData(Map.of("y", Models.array(5, t -> 0.5)));
      Precision emulated =
          Precision.emulating(FloatFormat.BFLOAT16.rounder(RoundMode.TIES_TO_EVEN, false));
      for (Backend backend : List.of(Backend.BYTECODE, Backend.INTERPRETER)) {
        Variant variant = Variant.STANDARD.with(backend);
        for (Variant way : List.of(variant, variant.with(Precision.FLOAT32))) {
          probe(way, small);
          probe(way, large);
        }
        probe(variant.looped(), structured);
        probe(variant.with(Precision.FLOAT32), structured);
        probe(variant.coloured().with(Tuning.SlowPath.BACKWARD), structured);
        probe(variant.with(emulated).with(Tuning.SlowPath.BY_DIRECTION), small);
        probeFloats(Jit.standard().with(backend).with(Precision.FLOAT32));
      }
      probeWideBatch();
      measure("the control", () -> Kind.blank(1));
    }

    private static void probe(Variant variant, Model model) {
      String what = " of " + model.variables().size() + " variables with " + variant;
      for (Kind kind : Kind.values()) {
        Function<Point, Kind.Call> kernel = kind.compile(variant.compiler(), model);
        measure(kind + what, kernel.apply(Point.of(model, () -> 1)).action());
        measure("slow " + kind + what, kernel.apply(Point.of(model, () -> 0)).action());
      }
      int n = model.variables().size();
      Dual dual = variant.compiler().dual(model, 2).withParameters(1);
      Dual foreign = Jit.standard().dual(Formula.parse("x*y"));
      Dual[] inputs = new Dual[n];
      for (Dual input : List.of(dual, foreign)) {
        Arrays.fill(inputs, input);
        measure("chaining" + what, () -> dual.evaluate(inputs));
      }
      BatchKernel batch = variant.compiler().batch(model, List.of("p"));
      double[][] columns = {Models.array(600, i -> i % 2)};
      double[] values = new double[600];
      double[][] partials = new double[n][600];
      double[] vector = new double[n];
      double[] matrix = new double[n * n];
      for (double[] shared : List.of(Models.array(n, i -> 1), new double[n])) {
        measure(
            "batch" + what,
            () -> {
              batch.evaluate(shared, columns, values);
              batch.evaluate(shared, columns, values, partials, 0, 40);
              batch.sum(shared, columns, vector);
              batch.leastSquares(shared, columns, vector, matrix, 0, 40);
            });
      }
    }

    private static void probeWideBatch() {
      int n = 300;
      List<String> names = IntStream.range(0, n).mapToObj(i -> "c[" + i + "]").toList();
      Model model = Formula.parse("sqrt(sum(i = 0..299, exp(w[i])*c[i])^2)");
      BatchKernel batch = Jit.standard().batch(model, names);
      double[] shared = new double[n];
      double[] gradient = new double[n];
      double[] values = new double[3];
      double[][] columns = new double[n][3];
      double[][] partials = new double[2 * n][3];
      for (double entry : new double[] {0, 1}) {
        Arrays.fill(columns[0], entry);
        measure(
            "a wide batch",
            () -> {
              batch.evaluate(shared, columns, values, partials);
              batch.sum(shared, columns, gradient);
            });
      }
    }

    private static void probeFloats(Jit jit) {
      Model model = Formula.parse("sqrt(x*y)");
      GradientKernel gradient = jit.gradient(model);
      Dual dual = jit.dual(model);
      BatchKernel batch = jit.batch(model, List.of("y"));
      float[] x = {0, 1};
      float[] out = new float[2];
      float[] shared = {1};
      float[] total = new float[1];
      float[][] columns = {x};
      measure(
          "floats with " + jit,
          () -> {
            gradient.evaluate(x, out);
            dual.evaluate(x);
            dual.set(1f, x);
            batch.evaluate(shared, columns, out);
            batch.sum(shared, columns, total);
          });
    }

    /** The JVM allocates now and then as it links and compiles, so the best round counts. */
    private static void measure(String what, Runnable call) {
      for (int round = 0; round < 4; round++) {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        call.run();
        call.run();
        if (THREADS.getCurrentThreadAllocatedBytes() == before) {
          return;
        }
      }
      System.out.println(what + " allocates");
    }
  }
}
