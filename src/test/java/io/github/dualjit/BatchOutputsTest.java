package io.github.dualjit;

import static io.github.dualjit.ArgumentErrorsTest.assertRefused;
import static io.github.dualjit.Models.array;
import static io.github.dualjit.compile.Kind.blank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.text.Formula;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Batches with several outputs, written out and in a loop. */
@ParameterizedClass
@CsvSource({"BYTECODE, false", "INTERPRETER, false", "BYTECODE, true", "INTERPRETER, true"})
class BatchOutputsTest {
  private static final double[] SHARED = {2, 1};

  private final Jit jit;
  private final boolean loops;

  BatchOutputsTest(Backend backend, boolean loops) {
    jit = Jit.standard().with(backend);
    this.loops = loops;
  }

  private Model model(String first, String second) {
    return loops
        ? Formula.parse(
            "var a, b; param t\nfor k = 0..1\nwhere(k == 0, " + first + ", " + second + ")\nend")
        : Formula.parse(first + "; " + second, List.of("a", "b"), List.of("t"));
  }

  private BatchKernel batch(String first, String second) {
    return jit.batch(model(first, second), List.of("t"));
  }

  @Test
  void theOutputsOfARowStandTogether() {
    BatchKernel f = batch("a*t + b", "b*t^2");
    double[][] columns = {{1, 2, 3}};
    double[] values = blank(6);
    double[][] partials = {blank(6), blank(6)};
    assertEquals(2, f.outputCount());
    f.evaluate(SHARED, columns, values, partials);
    assertArrayEquals(new double[] {3, 1, 5, 4, 7, 9}, values);
    assertArrayEquals(new double[][] {{1, 0, 2, 0, 3, 0}, {1, 1, 1, 4, 1, 9}}, partials);

    double[] some = new double[6];
    f.evaluate(SHARED, columns, some, 1, 2);
    assertArrayEquals(new double[] {0, 0, 5, 4, 0, 0}, some);
    assertRefused(
        IllegalArgumentException.class,
        () -> f.evaluate(SHARED, columns, blank(3)),
        "length 6",
        "has 3");

    float[] narrow = new float[6];
    jit.with(Precision.FLOAT32)
        .batch(model("a*t + b", "b*t^2"), List.of("t"))
        .evaluate(new float[] {2, 1}, new float[][] {{1, 2, 3}}, narrow);
    assertArrayEquals(new float[] {3, 1, 5, 4, 7, 9}, narrow);
  }

  @Test
  void totalsRunOverRowsAndOutputs() {
    BatchKernel f = batch("a*t + b", "b*t^2");
    double[][] columns = {{1, 2, 3}};
    double[] vector = blank(2);
    double[] jtj = blank(4);
    assertEquals(29, f.sum(SHARED, columns, vector));
    assertArrayEquals(new double[] {6, 17}, vector);
    assertEquals(181, f.leastSquares(SHARED, columns, vector, jtj));
    assertArrayEquals(new double[] {34, 113}, vector);
    assertArrayEquals(new double[] {14, 6, 6, 101}, jtj);
    assertEquals(41, f.leastSquares(SHARED, columns, vector, jtj, 1, 2));
  }

  @Test
  void theSlowPathMendsOnlyItsOwnRow() {
    BatchKernel f = batch("b*t", "sqrt((a - t)^2)");
    double[][] columns = {array(700, row -> row == 600 ? 2 : 3)};
    double[] values = blank(1400);
    double[][] partials = {blank(1400), blank(1400)};
    f.evaluate(SHARED, columns, values, partials);
    assertArrayEquals(array(1400, i -> (i % 2 == 0 ? 3 : 1) - (i / 2 == 600 ? 1 : 0)), values);
    assertArrayEquals(array(1400, i -> i % 2 == 0 || i == 1201 ? 0 : -1), partials[0]);
    assertArrayEquals(array(1400, i -> i % 2 == 0 ? columns[0][i / 2] : 0), partials[1]);
    double[] gradient = blank(2);
    assertEquals(2798, f.sum(SHARED, columns, gradient));
    assertArrayEquals(new double[] {-699, 2099}, gradient);
  }

  @Test
  void threadsChangeNoBit() {
    int rows = 70_001;
    BatchKernel alone = batch("exp(a*t) - b", "sin(b*t)");
    BatchKernel shared = alone.withExecutor(ForkJoinPool.commonPool());
    double[][] columns = {array(rows, Math::cos)};
    double[][] expected = results(alone, columns);
    assertArrayEquals(expected, results(shared, columns));
    assertEquals(Math.sin(Math.cos(rows - 1)), expected[0][2 * rows - 1], 1e-15);
  }

  private static double[][] results(BatchKernel f, double[][] columns) {
    int length = 2 * columns[0].length;
    double[][] all = {
      blank(length), blank(length), blank(length), blank(2), blank(2), blank(4), blank(2)
    };
    f.evaluate(SHARED, columns, all[0], new double[][] {all[1], all[2]});
    all[6][0] = f.sum(SHARED, columns, all[3]);
    all[6][1] = f.leastSquares(SHARED, columns, all[4], all[5]);
    return all;
  }
}
