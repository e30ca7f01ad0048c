package io.github.dualjit.code;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.ChildJvm;
import io.github.dualjit.Jit;
import io.github.dualjit.expr.Limits;
import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.Streams;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.kernel.GradientKernel;
import io.github.dualjit.kernel.HessianKernel;
import io.github.dualjit.kernel.Strategy;
import io.github.dualjit.solver.hipparchus.HipparchusAdapter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;
import org.junit.jupiter.api.Test;

/** A method's model is a model like any other, and keeps to its limits. */
class CodeModelTest {
  private static final Jit JIT = Jit.standard();
  private static final double[] TABLE = {1, 2, 3};

  private static native double bessel(double x);

  private static double series(double[] x) {
    double sum = 0;
    for (double term = x[1]; Math.abs(term) > 1e-18; term *= x[0]) {
      sum += Math.sin(term);
    }
    return sum;
  }

  private static Model fit(int rows) {
    double[] t = Methods.draws(rows, 1);
    long[] stamps = new Random(2).longs(rows).toArray();
    return Code.of(
        2,
        x ->
            IntStream.range(0, rows)
                .mapToDouble(i -> Math.pow((float) t[i] * x[0] - stamps[i] % 7 * x[1], 3))
                .sum());
  }

  private static double[] gradient(Jit jit, Model model, double... x) {
    double[] all = new double[x.length + 1];
    double[] gradient = new double[x.length];
    all[0] = jit.gradient(model).evaluate(x, gradient);
    System.arraycopy(gradient, 0, all, 1, x.length);
    return all;
  }

  @Test
  void aMillionRowsMakeNoMoreCodeThanAThousand() {
    assertEquals(fit(1000).toString().lines().count(), fit(1_000_000).toString().lines().count());
  }

  @Test
  void itIsStoredWithItsDataAndItsLimits() throws Exception {
    Model model = fit(100);
    assertEquals(model, Streams.read(Streams.write(model)));
    assertNotEquals(model, fit(101));
    assertArrayEquals(
        gradient(JIT, model, 1, 2),
        gradient(JIT, (Model) Streams.read(Streams.write(model)), 1, 2));
    Model brief =
        Code.reader().with(Limits.standard().withIterations(5)).of(2, CodeModelTest::series);
    assertEquals(Double.NaN, gradient(JIT, (Model) Streams.read(Streams.write(brief)), 0.5, 1)[0]);
    Model bound = model.parameterize("x[0]").withData(Map.of("x[0]", 1));
    assertEquals(
        gradient(JIT, model, 1, 2)[2],
        gradient(JIT, (Model) Streams.read(Streams.write(bound)), 2)[1],
        1e-9);
  }

  @Test
  void aDamagedStreamIsRefused() throws Exception {
    byte[] bytes = Streams.write(fit(20));
    for (int i = 100; i < bytes.length - 1; i += 7) {
      byte[] damaged = bytes.clone();
      damaged[i] ^= 0x10;
      assertThrows(IOException.class, () -> Streams.read(damaged));
    }
  }

  @Test
  void aLoopStopsAtItsLimitsAndTheKernelGoesOn() {
    Model model = Code.of(2, CodeModelTest::series);
    Jit back = JIT.with(Strategy.REVERSE);
    double[] all = gradient(back, model, 0.99, 1);
    assertEquals(series(new double[] {0.99, 1}), all[0], 1e-12);
    double[] nans = {Double.NaN, Double.NaN, Double.NaN};
    assertArrayEquals(
        all, gradient(back.with(Limits.standard().withIterations(4200)), model, 0.99, 1));
    assertArrayEquals(
        nans, gradient(back.with(Limits.standard().withIterations(4000)), model, 0.99, 1));
    GradientKernel small = back.with(Limits.standard().withTape(10_000)).gradient(model);
    assertEquals(Double.NaN, small.evaluate(new double[] {0.99, 1}, new double[2]));
    assertEquals(
        series(new double[] {0.5, 1}), small.evaluate(new double[] {0.5, 1}, new double[2]), 1e-12);
  }

  @Test
  void endlessLoopsEndInASmallHeap() throws Exception {
    assertEquals("", ChildJvm.run(Endless.class, "-Xmx512m"));
  }

  static final class Endless {
    public static void main(String[] arguments) {
      Model wide =
          Code.of(
              1,
              x -> {
                double[] u = new double[1000];
                while (x[0] > 0) {
                  for (int i = 1; i < u.length; i++) {
                    u[i] = u[i] * u[i - 1] + x[0];
                  }
                }
                return u[999];
              });
      assertEquals(
          Double.NaN,
          JIT.with(Strategy.REVERSE).gradient(wide).evaluate(new double[] {0.1}, new double[1]));
      HessianKernel second = JIT.hessian(Code.of(2, CodeModelTest::series));
      assertEquals(Double.NaN, second.evaluate(new double[] {-1, 1}, new double[2], new double[4]));
      Code.Objective growing =
          x -> {
            List<Double> all = new ArrayList<>();
            while (all.size() != -1) {
              all.add(x[0] * all.size());
            }
            return all.get(0);
          };
      assertThrows(CodeException.class, () -> Code.of(1, growing));
    }
  }

  @Test
  void aDiagnosisNamesTheLine() {
    Model model = Code.of(2, x -> series(x) + Math.log(x[0] - 1) + TABLE[(int) x[1]]);
    String log = JIT.diagnose(model, new double[] {0.5, 1}).orElseThrow().toString();
    assertTrue(log.matches("(?s)log at .*CodeModelTest.java:\\d+.* is NaN.*"), log);
    String thrown = JIT.diagnose(model, new double[] {0.5, 3}).orElseThrow().toString();
    assertTrue(thrown.matches("(?s)a throw at .*CodeModelTest.java:\\d+.*"), thrown);
    assertEquals(Optional.empty(), JIT.diagnose(fit(100), new double[] {0.5, 3}));
  }

  @Test
  void itIsWrittenOutUnlessItsStepsDependOnThePoint() {
    Model model = Code.of(2, x -> x[0] > 0 ? Math.sqrt(TABLE[2] + x[1]) * x[0] : x[5]);
    Model slope = model.derivative(model.variables().get(1));
    assertEquals(gradient(JIT, model, 2, 3)[2], gradient(JIT, slope, 2, 3)[0], 1e-15);
    assertEquals(Double.NaN, gradient(JIT, Model.of(model.outputs().get(0)), -2, 3)[0]);
    assertThrows(IllegalArgumentException.class, Code.of(2, CodeModelTest::series)::outputs);
  }

  @Test
  void aFunctionStandsForANativeMethod() {
    UserFunction square = UserFunction.of("square2", t -> t * t, t -> 2 * t);
    Model model =
        Code.reader().replacing(CodeModelTest.class, "bessel", square).of(1, x -> bessel(3 * x[0]));
    assertArrayEquals(new double[] {36, 36}, gradient(JIT, model, 2));
    assertThrows(
        IllegalArgumentException.class, () -> Code.reader().replacing(Math.class, "atan2", square));
  }

  @Test
  void solversAndBatchesTakeIt() {
    double[] t = Methods.draws(50, 1);
    Model residuals =
        Code.of(
            2,
            50,
            (b, out) ->
                Arrays.setAll(out, i -> b[0] * Math.exp(b[1] * t[i]) - 2 * Math.exp(-t[i])));
    double[] fitted =
        new LevenbergMarquardtOptimizer()
            .optimize(
                HipparchusAdapter.of(residuals)
                    .leastSquares(1, 0)
                    .maxIterations(50)
                    .maxEvaluations(99)
                    .build())
            .getPoint()
            .toArray();
    assertArrayEquals(new double[] {2, -1}, fitted, 1e-9);
    Model curve = Code.of(2, CodeModelTest::series);
    assertEquals(
        series(new double[] {0.5, 2}),
        HipparchusAdapter.of(curve).curve("x[1]").value(2, 0.5),
        1e-12);
    double[] values = new double[2];
    JIT.batch(Code.of(2, x -> x[0] * t[(int) x[1]]), List.of("x[1]"))
        .evaluate(new double[] {2}, new double[][] {{50, 7}}, values);
    assertArrayEquals(new double[] {Double.NaN, 2 * t[7]}, values);
  }

  @Test
  void threadsShareALoopThatMayThrow() {
    double[] t = Methods.draws(200_000, 1);
    Model model =
        Code.of(1, x -> Arrays.stream(t).map(v -> v < x[0] ? t[-1] : Math.log(v - x[0])).sum());
    AtomicInteger tasks = new AtomicInteger();
    GradientKernel shared =
        JIT.gradient(model)
            .withExecutor(
                task -> {
                  tasks.incrementAndGet();
                  ForkJoinPool.commonPool().execute(task);
                });
    assertEquals(Double.NaN, shared.evaluate(new double[] {0.2001}, new double[1]));
    assertEquals(gradient(JIT, model, 0.1)[0], shared.evaluate(new double[] {0.1}, new double[1]));
    assertTrue(tasks.get() > 0);
  }
}
