package io.github.dualjit.jmh.workload;

import java.util.List;
import java.util.OptionalDouble;

/** A problem, and the contestants that can solve it. */
public interface Workload {
  String id();

  List<Contestant> contestants();

  /** Builds the model and compiles it, if the contestant needs that, and allocates its arrays. */
  Call prepare(Contestant contestant);

  /** Returns the most that our time may be, over that of the hand-written code. */
  default OptionalDouble target() {
    return OptionalDouble.empty();
  }

  /** Counts the variables, or the rows of a batch. */
  int size();

  /** Returns what a call's time is divided by when it is shown: rows, elements or 1. */
  default int items() {
    return 1;
  }

  /** Returns how far a result may be from another, {@code b}, in units of {@code 1 + |b|}. */
  default double tolerance(Contestant contestant) {
    return 1e-10;
  }
}
