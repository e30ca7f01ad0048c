package io.github.dualjit;

import static io.github.dualjit.ArgumentErrorsTest.assertRefused;
import static io.github.dualjit.Models.array;
import static io.github.dualjit.compile.Kind.blank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.dualjit.expr.Model;
import io.github.dualjit.expr.UserFunction;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.text.Formula;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Backend.class)
class BatchTest {
  private static final Model LINE = Formula.parse("a*t + b - y").parameterize("t", "y");
  private static final List<String> DATA = List.of("t", "y");
  private static final double[] SHARED = {2, 1};

  private final double[][] columns = {{0, 1, 2}, {1, 2, 7}};
  private final Jit jit;

  BatchTest(Backend backend) {
    jit = Jit.standard().with(backend);
  }

  @Test
  void computesRowsSumsAndNormalEquations() {
    BatchKernel line = jit.batch(LINE, DATA);
    double[] values = blank(3);
    double[][] partials = {blank(3), blank(3)};
    line.evaluate(SHARED, columns, values, partials);
    assertArrayEquals(new double[] {0, 1, -2}, values);
    assertArrayEquals(new double[][] {{0, 1, 2}, {1, 1, 1}}, partials);
    double[] vector = blank(2);
    assertEquals(-1, line.sum(SHARED, columns, vector));
    assertArrayEquals(new double[] {3, 3}, vector);
    double[] jtj = blank(4);
    assertEquals(5, line.leastSquares(SHARED, columns, vector, jtj));
    assertArrayEquals(new double[] {-3, -1}, vector);
    assertArrayEquals(new double[] {5, 3, 3, 3}, jtj);
  }

  @Test
  void theFloatFormsGiveTheSame() {
    BatchKernel line = jit.with(Precision.FLOAT32).batch(LINE, DATA);
    float[] shared = {2, 1};
    float[][] floats = {{0, 1, 2}, {1, 2, 7}};
    float[] values = new float[3];
    float[][] partials = new float[2][3];
    line.evaluate(shared, floats, values, partials);
    assertArrayEquals(new float[] {0, 1, -2}, values);
    assertArrayEquals(new float[][] {{0, 1, 2}, {1, 1, 1}}, partials);
    float[] vector = new float[2];
    float[] jtj = new float[4];
    assertEquals(-1, line.sum(shared, floats, vector));
    assertEquals(5, line.leastSquares(shared, floats, vector, jtj));
    assertArrayEquals(new float[] {-3, -1}, vector);
    assertArrayEquals(new float[] {5, 3, 3, 3}, jtj);
  }

  @Test
  void aRangeWritesOnlyItsRows() {
    BatchKernel line = jit.batch(LINE, DATA);
    double[] values = {9, 9, 9};
    double[][] partials = {{9, 9, 9}, {9, 9, 9}};
    line.evaluate(SHARED, columns, values, partials, 1, 2);
    assertArrayEquals(new double[] {9, 1, 9}, values);
    assertArrayEquals(new double[][] {{9, 1, 9}, {9, 1, 9}}, partials);
    double[] gradient = blank(2);
    assertEquals(0, line.sum(SHARED, columns, gradient, 2, 2));
    assertArrayEquals(new double[2], gradient);
  }

  @Test
  void anyNumberOfThreadsGivesTheSameBits() {
    Model peak = Formula.parse("a*exp(-(t - b)^2) + sqrt(a^2*t^2) - y").parameterize("t", "y");
    int rows = 150_001;
    double[][] data = {array(rows, i -> i % 9973 * 1e-3), array(rows, Math::sin)};
    BatchKernel serial = jit.batch(peak, DATA);
    double[][] expected = everything(serial, data);
    assertTrue(Arrays.stream(expected).flatMapToDouble(Arrays::stream).allMatch(Double::isFinite));
    for (int threads : new int[] {1, 2, 5}) {
      ExecutorService pool = Executors.newFixedThreadPool(threads);
      AtomicInteger tasks = new AtomicInteger();
      try {
        BatchKernel parallel =
            serial.withExecutor(
                task -> {
                  tasks.incrementAndGet();
                  pool.execute(task);
                });
        assertArrayEquals(expected, everything(parallel, data));
        assertTrue(tasks.get() > 0);
      } finally {
        pool.shutdown();
      }
    }
    assertArrayEquals(expected, everything(serial.withExecutor(Runnable::run), data));
    assertArrayEquals(expected, everything(serial.withExecutor(task -> {}), data));
    BatchKernel rejecting =
        serial.withExecutor(
            task -> {
              throw new RejectedExecutionException();
            });
    assertArrayEquals(expected, everything(rejecting, data));
  }

  private static double[][] everything(BatchKernel batch, double[][] data) {
    int rows = data[0].length;
    double[] values = new double[rows];
    double[][] partials = new double[2][rows];
    double[] gradient = new double[2];
    double[] jtr = new double[2];
    double[] jtj = new double[4];
    batch.evaluate(SHARED, data, values, partials, 3, rows);
    double[] totals = {
      batch.sum(SHARED, data, gradient), batch.leastSquares(SHARED, data, jtr, jtj, 77, rows - 5)
    };
    return new double[][] {values, partials[0], partials[1], gradient, jtr, jtj, totals};
  }

  @Test
  void aFailureOnAnotherThreadReachesTheCaller() {
    for (Exception failure : List.of(new ArithmeticException(), new IOException())) {
      MethodHandle code =
          MethodHandles.dropArguments(
              MethodHandles.throwException(double.class, Exception.class).bindTo(failure),
              0,
              Collections.nCopies(4, double.class));
      Model model =
          Formula.parser()
              .with(UserFunction.of("f", code))
              .parse("f(t, t, t, t)")
              .parameterize("t");
      BatchKernel batch =
          jit.batch(model, List.of("t")).withExecutor(task -> new Thread(task).start());
      double[][] data = new double[1][100_000];
      RuntimeException thrown =
          assertThrows(
              RuntimeException.class,
              () -> batch.evaluate(new double[0], data, new double[100_000]));
      assertSame(failure, failure instanceof IOException ? thrown.getCause() : thrown);
    }
  }

  @Test
  void theErrorOfASumDoesNotGrowWithTheRows() {
    int rows = 2_000_000;
    double[][] tenths = {array(rows, i -> 0.1)};
    double[] gradient = new double[1];
    double sum =
        jit.batch(Formula.parse("a*t"), List.of("t")).sum(new double[] {1}, tenths, gradient);
    // A running total is a quarter of a million ulps off.
    assertEquals(200_000, sum, 16 * Math.ulp(200_000.0));
    assertEquals(200_000, gradient[0], 16 * Math.ulp(200_000.0));
  }

  @Test
  void sharedWorkIsDoneOnceAndOnlyBadRowsTakeTheSlowPath() {
    List<Double> seen = new ArrayList<>();
    UserFunction spy =
        UserFunction.of(
            "spy",
            x -> {
              seen.add(x);
              return x;
            },
            x -> 1);
    int rows = 5000;
    double[][] data = {array(rows, i -> i - 1234)};
    double[][] partials = new double[2][rows];
    Model hoisted = Formula.parser().with(spy).parse("spy(a)*t");
    jit.batch(hoisted, List.of("t")).evaluate(new double[] {3}, data, new double[rows], partials);
    assertEquals(List.of(3.0), seen);

    seen.clear();
    Model kinked = Formula.parser().with(spy).parse("sqrt((a*spy(t))^2)");
    jit.batch(kinked, List.of("t")).evaluate(new double[] {3}, data, new double[rows], partials);
    assertEquals(rows + 1, seen.size());
    assertArrayEquals(new double[] {-3, 0, 3}, Arrays.copyOfRange(partials[1], 1233, 1236), 1e-15);
  }

  @Test
  void refusesWhatCannotBeABatch() {
    Class<IllegalArgumentException> bad = IllegalArgumentException.class;
    assertRefused(bad, () -> jit.batch(LINE, List.of("time")), "time", "[a, b, t, y]");
    assertRefused(bad, () -> jit.batch(LINE, List.of("t", "t")), "t twice");
    assertRefused(bad, () -> jit.batch(LINE, List.of()), "at least one");
  }

  @Test
  void refusesBadArgumentsBeforeWriting() {
    BatchKernel f = jit.batch(LINE, DATA);
    double[] values = blank(3);
    double[] first = blank(3);
    double[] pair = blank(2);
    Class<IllegalArgumentException> bad = IllegalArgumentException.class;
    double[][] ragged = {{0, 1, 2}, {1, 2}};
    assertRefused(bad, () -> f.evaluate(SHARED, ragged, values), "t has 3", "y has 2");
    assertRefused(bad, () -> f.sum(SHARED, new double[1][3], pair), "length 2", "has 1");
    assertRefused(bad, () -> f.evaluate(new double[3], columns, values), "length 2", "has 3");
    assertRefused(bad, () -> f.evaluate(SHARED, columns, pair), "length 3", "has 2");
    assertRefused(bad, () -> f.evaluate(SHARED, columns, columns[1]), "different arrays");
    for (double[][] partials :
        new double[][][] {{first}, {first, pair}, {first, first}, {first, values}}) {
      assertRefused(bad, () -> f.evaluate(SHARED, columns, values, partials), "partials");
    }
    assertRefused(bad, () -> f.evaluate(SHARED, columns, values, 2, 4), "2 to 4", "0 to 3");
    assertRefused(bad, () -> f.evaluate(SHARED, columns, values, -1, 2), "-1 to 2");
    assertRefused(bad, () -> f.sum(SHARED, columns, pair, 2, 1), "2 to 1");
    assertRefused(bad, () -> f.leastSquares(SHARED, columns, pair, values), "length 4", "has 3");
    assertRefused(
        NullPointerException.class,
        () -> f.evaluate(SHARED, columns, values, new double[][] {first, null}),
        "partials");
    assertRefused(
        IllegalStateException.class,
        () -> f.evaluate(new float[2], new float[2][3], new float[3]),
        "FLOAT32");
    assertRefused(
        IllegalStateException.class,
        () -> jit.batch(LINE, List.of("t")).evaluate(SHARED, new double[1][3], values),
        "(y)");
    assertArrayEquals(
        new double[][] {blank(3), blank(3), blank(2), {1, 2, 7}},
        new double[][] {values, first, pair, columns[1]});
  }

  @Test
  void refusesAColumnThatIsNotOneRealNumber() {
    Model model = Formula.parse("var w[3]; param X[2], y[n], t; index g; w[g]*X[0]*t");
    String[][] faults = {
      {"g", "whole-number data"}, {"n", "whole-number data"}, {"X", "param array"},
      {"X[0]", "param array"}, {"w", "as in w[0]"}, {"w[3]", "as in w[0]"},
      {"t[0]", "one number"}, {"tt", "did you mean 't'"}
    };
    for (String[] fault : faults) {
      assertRefused(
          IllegalArgumentException.class, () -> jit.batch(model, List.of(fault[0])), fault[1]);
    }
  }
}
