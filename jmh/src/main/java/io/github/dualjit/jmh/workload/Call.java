package io.github.dualjit.jmh.workload;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * One contestant, ready to do one workload. Calls alternate between two points, so that nothing can
 * be hoisted out of a timing loop, at the same small cost to every contestant.
 */
public abstract class Call {
  private final double[] even;
  private final double[] odd;
  private int turn;

  Call(double[] point) {
    even = point.clone();
    odd = point.clone();
    for (int i = 0; i < odd.length; i++) {
      odd[i] *= 1 + 0.001 * Math.cos(i);
    }
  }

  /** Does the work once, and returns a number for the caller to consume. */
  public final double run() {
    return at((turn++ & 1) == 0 ? even : odd);
  }

  /** Returns all that is computed at both points, in an order that every contestant shares. */
  public final double[] results() {
    DoubleStream.Builder all = DoubleStream.builder();
    for (double[] point : List.of(even, odd)) {
      all.add(at(point));
      for (double[] output : outputs()) {
        Arrays.stream(output).forEach(all);
      }
    }
    return all.build().toArray();
  }

  abstract double at(double[] x);

  /** Returns what the last call wrote. */
  abstract List<double[]> outputs();
}
