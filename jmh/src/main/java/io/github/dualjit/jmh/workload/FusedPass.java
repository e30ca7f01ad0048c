package io.github.dualjit.jmh.workload;

import io.github.dualjit.kernel.BatchKernel;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;

/** The normal equations of {@link Peaks}, formed without storing the Jacobian. */
public record FusedPass(int size) implements Workload {
  private static final int WARM_UP_ROWS = 20_000;
  private static final int WARM_UP_CALLS = 800;

  @Override
  public String id() {
    return "fused-" + size;
  }

  @Override
  public List<Contestant> contestants() {
    return List.of(
        Contestant.HAND_IN_TWO_THREADS, Contestant.HAND, Contestant.TWO_THREADS, Contestant.MASKED);
  }

  @Override
  public int items() {
    return size;
  }

  @Override
  public double tolerance(Contestant contestant) {
    // The hand-written loop adds in another order, and some sums of a million terms nearly cancel.
    return contestant == Contestant.TWO_THREADS ? 0 : 1e-8;
  }

  /** Returns the bytes that the two columns take. */
  public long columnBytes() {
    return 2L * Double.BYTES * size;
  }

  /** The call comes warmed up on a few rows, because one pass over them all takes seconds. */
  @Override
  public Call prepare(Contestant contestant) {
    double[][] columns = {Peaks.times(size), new double[size]};
    Arrays.setAll(columns[1], i -> i % 100);
    if (contestant != Contestant.HAND && contestant != Contestant.HAND_IN_TWO_THREADS) {
      return generated(contestant, columns);
    }
    HandPass pass = new HandPass(columns, contestant == Contestant.HAND_IN_TWO_THREADS);
    for (int i = 0; i < WARM_UP_CALLS; i++) {
      pass.over(Peaks.coefficients(), 0, Math.min(size, WARM_UP_ROWS));
    }
    return pass;
  }

  private Call generated(Contestant contestant, double[][] columns) {
    BatchKernel serial = Peaks.compile(contestant.jit());
    BatchKernel kernel =
        contestant == Contestant.TWO_THREADS ? serial.withExecutor(new ForkJoinPool(2)) : serial;
    double[] jtr = new double[Peaks.UNKNOWNS];
    double[] jtj = new double[Peaks.UNKNOWNS * Peaks.UNKNOWNS];
    for (int i = 0; i < WARM_UP_CALLS; i++) {
      kernel.leastSquares(Peaks.coefficients(), columns, jtr, jtj, 0, Math.min(size, WARM_UP_ROWS));
    }
    return new Call(Peaks.coefficients()) {
      @Override
      double at(double[] b) {
        return kernel.leastSquares(b, columns, jtr, jtj);
      }

      @Override
      List<double[]> outputs() {
        return List.of(jtr, jtj);
      }
    };
  }
}
