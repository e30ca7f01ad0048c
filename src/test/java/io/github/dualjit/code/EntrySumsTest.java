package io.github.dualjit.code;

import static io.github.dualjit.code.Methods.draws;
import static io.github.dualjit.code.Methods.kept;

import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Loops that add into one entry of an array, whatever else happens to that entry. */
class EntrySumsTest {
  private static final double[] DATA = draws(400, 1);
  private static final int N = 60;

  private interface Row {
    void fill(double[] row, int k, double[] x);
  }

  /** Fills one buffer several times, and reads all of it in between. */
  private static double total(double[] x, Row filling) {
    double[] row = new double[N];
    double total = 0;
    for (int turn = 0; turn < N; turn++) {
      for (int k = 0; k < N; k++) {
        filling.fill(row, k, x);
      }
      for (int k = 0; k < N; k++) {
        total += Math.cos(row[k] / N + DATA[turn]) * x[0];
      }
    }
    return total;
  }

  private static void add(double[] row, int k, int count, double[] x) {
    for (int j = 0; j < count; j++) {
      row[k] += Math.sin(x[0] * DATA[j] + x[1]) / N;
    }
  }

  private static DynamicTest test(String name, Code.Objective method) {
    return kept(name, method, 0.7, 0.4);
  }

  @TestFactory
  List<DynamicTest> rows() {
    return List.of(
        test("added to what is there", x -> total(x, (row, k, p) -> add(row, k, N, p))),
        test(
            "stored before, and read after",
            x ->
                total(
                    x,
                    (row, k, p) -> {
                      row[k] = p[1] * DATA[k];
                      add(row, k, N, p);
                      row[k] = row[k] * row[k];
                    })),
        test(
            "stored before, and read between under another name",
            x ->
                total(
                    x,
                    (row, k, p) -> {
                      row[k] = p[1];
                      double mirrored = row[k * k % N];
                      add(row, k, N, p);
                      row[k] += mirrored / 2;
                    })),
        test(
            "overwritten between under another name",
            x ->
                total(
                    x,
                    (row, k, p) -> {
                      row[k] = p[1];
                      row[k * k % N] = p[0];
                      add(row, k, N, p);
                    })),
        test(
            "out of bounds where the loop has no step",
            x -> total(x, (row, k, p) -> add(row, k - 1, k, p))),
        test(
            "added into by both ends of a pair",
            x ->
                total(
                    x,
                    (row, k, p) -> {
                      row[k] = p[0];
                      for (int j = 0; j < N; j++) {
                        row[k] += p[1] * DATA[j];
                        row[j] -= p[0] * DATA[k];
                      }
                    })),
        test(
            "read by the loop that adds",
            x ->
                total(
                    x,
                    (row, k, p) -> {
                      for (int j = 0; j < N; j++) {
                        row[k] += (p[0] - row[j]) * p[1] / N;
                      }
                    })));
  }
}
