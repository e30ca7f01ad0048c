package io.github.dualjit.jmh.fork;

import io.github.dualjit.Jit;
import io.github.dualjit.jmh.result.Estimate;
import io.github.dualjit.jmh.result.Metric;
import io.github.dualjit.jmh.workload.Call;
import io.github.dualjit.jmh.workload.Contestant;
import io.github.dualjit.jmh.workload.Program;
import io.github.dualjit.jmh.workload.Workloads;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Times what a warmed-up benchmark hides: the first compilation and the first calls, and after them
 * compilation in a warm JVM. It prints a metric and its milliseconds on each line.
 */
public final class FirstCalls {
  /** The numbers of calls after which the clock is read. */
  public static final List<Integer> COUNTS =
      List.of(
          1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000,
          200_000, 500_000, 1_000_000, 2_000_000, 5_000_000);

  private FirstCalls() {}

  /** Takes a program, a contestant, and the milliseconds to spend on repeated compilation. */
  public static void main(String[] args) {
    Program program = (Program) Workloads.named(args[0]);
    Contestant contestant = Contestant.named(args[1]);
    long start = System.nanoTime();
    Call call = program.prepare(contestant);
    double cold = millisSince(start);
    double[] totals = timeCalls(call);
    double warm = timeCompilation(program, contestant.jit(), Double.parseDouble(args[2]));

    System.out.println(Metric.COLD_COMPILE + "\t" + cold);
    System.out.println(Metric.WARM_COMPILE + "\t" + warm);
    for (int i = 0; i < totals.length; i++) {
      System.out.println(Metric.firstCalls(COUNTS.get(i)) + "\t" + totals[i]);
    }
  }

  private static double[] timeCalls(Call call) {
    double[] totals = new double[COUNTS.size()];
    double sum = 0;
    int calls = 0;
    int read = 0;
    long start = System.nanoTime();
    do {
      for (int goal = COUNTS.get(read); calls < goal; calls++) {
        sum += call.run();
      }
      totals[read++] = millisSince(start);
    } while (read < totals.length && totals[read - 1] < (calls < 10_000 ? 400 : 150));
    if (!Double.isFinite(sum)) {
      throw new IllegalStateException("the calls add up to " + sum);
    }
    return Arrays.copyOf(totals, read);
  }

  /** Returns the median of the last quarter of as many compilations as fit the budget. */
  private static double timeCompilation(Program program, Jit jit, double budget) {
    List<Double> times = new ArrayList<>();
    long begin = System.nanoTime();
    do {
      long start = System.nanoTime();
      program.compile(jit);
      times.add(millisSince(start));
    } while (millisSince(begin) < budget);
    List<Double> last = times.subList(times.size() * 3 / 4, times.size());
    return Estimate.median(last.stream().mapToDouble(time -> time).toArray());
  }

  private static double millisSince(long start) {
    return (System.nanoTime() - start) / 1e6;
  }
}
