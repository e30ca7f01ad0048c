package io.github.dualjit.jmh.fork;

import io.github.dualjit.Jit;
import io.github.dualjit.jmh.model.Example;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.text.Formula;
import java.util.Random;
import java.util.concurrent.TimeUnit;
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

/** What a gradient costs with a wide exponent, beside one in plain doubles. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
public class WideBenchmark {
  private static final int TERMS = 1000;

  /** The id of a structured model, or a term of a sum over i. */
  @Param({
    "100*(x[i+1] - x[i]^2)^2 + (1 - x[i])^2",
    "exp(x[i]*x[i+1])",
    "log(1 + exp(-x[i]))/x[i+1]",
    "regression",
    "groups",
    "all-pairs",
    "garch"
  })
  String model = "";

  @Param({"false", "true"})
  boolean wide;

  private GradientKernel kernel = Jit.standard().gradient(Formula.parse("x"));
  private double[] x = {};
  private double[] gradient = {};

  @Setup
  public void prepare() {
    Jit jit = Jit.standard().with(wide ? Precision.WIDE : Precision.FLOAT64);
    if (Example.ids().contains(model)) {
      Example example = Example.named(model);
      kernel = jit.gradient(Formula.parse(example.text()).withData(example.data()));
      x = example.point();
    } else {
      kernel = jit.gradient(Formula.parse("sum(i = 0.." + (TERMS - 1) + ", " + model + ")"));
      x = new Random(1).doubles(TERMS + 1, 0.1, 0.9).toArray();
    }
    gradient = new double[x.length];
  }

  @Benchmark
  public double call() {
    return kernel.evaluate(x, gradient);
  }
}
