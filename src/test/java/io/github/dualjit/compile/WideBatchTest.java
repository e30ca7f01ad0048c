package io.github.dualjit.compile;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.dualjit.expr.Model;
import io.github.dualjit.kernel.Backend;
import io.github.dualjit.kernel.BatchKernel;
import io.github.dualjit.kernel.Precision;
import io.github.dualjit.text.Formula;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WideBatchTest {
  private static List<String> columns(int n) {
    return IntStream.range(0, n).mapToObj(i -> "c[" + i + "]").toList();
  }

  private static Model model(int n, String outputs) {
    return Formula.parse("s = sum(i = 0.." + (n - 1) + ", w[i]*c[i]); " + outputs)
        .parameterize(columns(n).toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(ints = {1000, 10_000})
  void noCodeGrowsWithTheColumns(int n) {
    Model text = model(n, "softplus(s)");
    for (Model model :
        List.of(text, Model.of(text.outputs(), text.variables(), text.parameters()))) {
      List<byte[]> classFiles = new ArrayList<>();
      new Compiler(Settings.STANDARD, Tuning.STANDARD, classFiles).batch(model, columns(n));
      assertEquals(0, classFiles.size());
    }
  }

  /** So many results have short blocks, of which a strip holds several. */
  @Test
  void stripsOfSeveralBlocksGiveTheBitsOfSingleBlocks() {
    int n = 4000;
    int rows = 600;
    Model model = model(n, "softplus(s); sqrt(s^2)");
    Random random = new Random(5);
    double[] w = random.doubles(n, -0.1, 0.1).toArray();
    double[][] data = new double[n][];
    Arrays.setAll(data, c -> random.doubles(rows).toArray());
    for (double[] column : data) {
      column[300] = 0; // takes the slow path
    }
    for (Precision precision : List.of(Precision.FLOAT64, Precision.FLOAT32)) {
      Variant variant = Variant.STANDARD.with(precision).with(Backend.INTERPRETER);
      BatchKernel tabled = variant.compiler().batch(model, columns(n));
      BatchKernel looped =
          variant.withMostColumns(Integer.MAX_VALUE).compiler().batch(model, columns(n));
      double[][] expected = results(looped, w, data);
      assertArrayEquals(expected, results(tabled, w, data));
      assertArrayEquals(expected, results(tabled.withExecutor(ForkJoinPool.commonPool()), w, data));
    }
  }

  private static double[][] results(BatchKernel kernel, double[] w, double[][] data) {
    int n = w.length;
    int rows = data[0].length;
    double[][] all = Arrays.copyOf(new double[n + 1][2 * rows], n + 3);
    kernel.evaluate(w, data, all[n], Arrays.copyOf(all, n), 3, rows);
    all[n + 1] = new double[n];
    all[n + 2] = new double[] {kernel.sum(w, data, all[n + 1], 3, rows)};
    return all;
  }
}
