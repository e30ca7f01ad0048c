package io.github.dualjit.jmh.workload;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The work of a {@link FusedPass} as a plain loop, whose second half may go to another thread. */
final class HandPass extends Call {
  private static final int N = Peaks.UNKNOWNS;

  /** Sums are kept for this many rows at a time, so that their error stays small. */
  private static final int BLOCK = 4096;

  private final double[][] columns;
  private final boolean isShared;
  private double[] sums = new double[0];

  HandPass(double[][] columns, boolean isShared) {
    super(Peaks.coefficients());
    this.columns = columns;
    this.isShared = isShared;
  }

  @Override
  double at(double[] b) {
    int rows = columns[0].length;
    CompletableFuture<double[]> second =
        isShared
            ? CompletableFuture.supplyAsync(
                () -> over(b, rows / 2, rows), task -> new Thread(task).start())
            : CompletableFuture.completedFuture(over(b, rows / 2, rows));
    sums = over(b, 0, rows / 2);
    add(second.join(), sums);
    return sums[0];
  }

  /** Returns the sum of squares, then the gradient's half, then a triangle of the matrix. */
  double[] over(double[] b, int from, int to) {
    double[] totals = new double[1 + N + N * N];
    double[] block = new double[totals.length];
    for (int start = from; start < to; start += BLOCK) {
      Arrays.fill(block, 0);
      addRows(b, start, Math.min(to, start + BLOCK), block);
      add(block, totals);
    }
    return totals;
  }

  private void addRows(double[] b, int from, int to, double[] into) {
    double[] by = new double[N];
    for (int row = from; row < to; row++) {
      double t = columns[0][row];
      double z1 = (t - b[3]) / b[4];
      double z2 = (t - b[6]) / b[7];
      by[0] = Math.exp(-b[1] * t);
      by[1] = -t * b[0] * by[0];
      by[2] = Math.exp(-z1 * z1);
      by[3] = 2 * b[2] * by[2] * z1 / b[4];
      by[4] = by[3] * z1;
      by[5] = Math.exp(-z2 * z2);
      by[6] = 2 * b[5] * by[5] * z2 / b[7];
      by[7] = by[6] * z2;
      double residual = b[0] * by[0] + b[2] * by[2] + b[5] * by[5] - columns[1][row];
      into[0] += residual * residual;
      for (int i = 0; i < N; i++) {
        into[1 + i] += by[i] * residual;
        for (int j = 0; j <= i; j++) {
          into[1 + N + i * N + j] += by[i] * by[j];
        }
      }
    }
  }

  private static void add(double[] terms, double[] totals) {
    Arrays.setAll(totals, k -> totals[k] + terms[k]);
  }

  @Override
  List<double[]> outputs() {
    double[] matrix = new double[N * N];
    Arrays.setAll(matrix, k -> sums[1 + N + Math.max(k / N, k % N) * N + Math.min(k / N, k % N)]);
    return List.of(Arrays.copyOfRange(sums, 1, 1 + N), matrix);
  }
}
