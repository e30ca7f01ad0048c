package io.github.dualjit.jmh.workload;

import java.util.Collection;

/** Checks contestants against each other, so that no wrong answer is timed. */
public final class Agreement {
  private Agreement() {}

  /** Throws unless all of a workload's contestants give the same results. */
  public static void check(Workload workload) {
    check(workload, workload.contestants());
  }

  /** Throws unless these contestants give the results of the workload's last one. */
  public static void check(Workload workload, Collection<Contestant> contestants) {
    Contestant reference = workload.contestants().get(workload.contestants().size() - 1);
    double[] expected = workload.prepare(reference).results();
    for (Contestant contestant : contestants) {
      if (contestant != reference) {
        String pair = workload.id() + ": " + contestant.id() + " against " + reference.id();
        compare(
            pair, workload.prepare(contestant).results(), expected, workload.tolerance(contestant));
      }
    }
  }

  static void compare(String pair, double[] actual, double[] expected, double tolerance) {
    if (actual.length != expected.length) {
      throw new IllegalStateException(
          pair + " gives " + actual.length + " results, not " + expected.length);
    }
    for (int i = 0; i < actual.length; i++) {
      double error = Math.abs(actual[i] - expected[i]);
      if (!Double.isFinite(error) || error > tolerance * (1 + Math.abs(expected[i]))) {
        throw new IllegalStateException(
            pair + " gives " + actual[i] + ", not " + expected[i] + ", as result " + i);
      }
    }
  }
}
