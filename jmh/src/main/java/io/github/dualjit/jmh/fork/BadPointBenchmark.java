package io.github.dualjit.jmh.fork;

import io.github.dualjit.Jit;
import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.HessianProductKernel;
import io.github.dualjit.text.Formula;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What a call costs at a point that needs the slow path, beside one that does not. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class BadPointBenchmark {
  /** A model in {@code var x[n]}, and the number that spoils some of its first variables. */
  public enum Case {
    KINK(
        8000,
        "h[0] = 0; for t = 0..n-1; h[t+1] = 0.999*h[t] + sin(x[t]); end; sqrt(h[n]^2)",
        0,
        Integer.MAX_VALUE),
    VARIANCE(30_000, "m = sum(i = 0..n-1, x[i])/n; sum(i = 0..n-1, (x[i] - m)^2)/n", Double.NaN, 1),
    VARIANCE_PRODUCT(VARIANCE.variables, VARIANCE.text, Double.NaN, 1),
    MAXIMA(
        3000, "m[0] = x[0]; for i = 1..n-1; m[i] = max(m[i-1], x[i]); end; m[n-1]", Double.NaN, 1),
    NORMS(
        12_000,
        "f(r) = r*tanh(r)*exp(-r)*cos(r);"
            + " sum(g = 0..n/12 - 1, f(sqrt(sum(k = 0..11, x[12*g + k]^2))))",
        0,
        12),
    SPRINGS(
        9000,
        "gap(i, j) = sqrt(sum(c = 0..2, (x[3*i + c] - x[3*j + c])^2)); index near[n];"
            + " sum(k = 0..n-1, (gap(floor(k/3), near[k]) - 1)^2)",
        Double.NaN,
        Integer.MAX_VALUE);

    final int variables;
    final String text;
    final double bad;
    final int spoiled;

    Case(int variables, String text, double bad, int spoiled) {
      this.variables = variables;
      this.text = text;
      this.bad = bad;
      this.spoiled = spoiled;
    }
  }

  @Param Case model = Case.KINK;

  @Param({"1", "10"})
  int scale;

  @Param({"false", "true"})
  boolean spoilt;

  private DoubleSupplier call = () -> 0;

  @Setup
  public void prepare() {
    int n = scale * model.variables;
    Random random = new Random(1);
    double[] x = random.doubles(n, 0.5, 1.5).toArray();
    Arrays.fill(x, 0, spoilt ? Math.min(n, model.spoiled) : 0, model.bad);
    int[] near = new int[n];
    Arrays.setAll(near, k -> (k / 3 + 1 + random.nextInt(50)) % (n / 3));
    Model bound =
        Formula.parse("var x[n]; " + model.text)
            .withData(model == Case.SPRINGS ? Map.of("near", near) : Map.of("n", n));
    double[] gradient = new double[n];
    if (model == Case.NORMS || model == Case.SPRINGS) {
      HessianKernel kernel = Jit.standard().sparseHessian(bound);
      double[] entries = new double[kernel.layout().size()];
      call = () -> kernel.evaluate(x, gradient, entries);
    } else if (model == Case.VARIANCE_PRODUCT) {
      HessianProductKernel kernel = Jit.standard().hessianTimesVector(bound);
      double[] vector = random.doubles(n).toArray();
      double[] product = new double[n];
      call = () -> kernel.evaluate(x, vector, gradient, product);
    } else {
      GradientKernel kernel = Jit.standard().gradient(bound);
      call = () -> kernel.evaluate(x, gradient);
    }
  }

  @Benchmark
  public double call() {
    return call.getAsDouble();
  }
}
