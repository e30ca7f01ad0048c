package io.github.dualjit.jmh.workload;

import java.util.Arrays;
import java.util.List;

/** A call that fills a gradient or the values, and perhaps a matrix. */
abstract class PointCall extends Call {
  final double[] vector;
  final double[] entries;

  PointCall(PointProgram program) {
    super(program.point());
    vector = new double[program.vectorLength()];
    entries = new double[program.entryCount()];
    // An element that a contestant fails to write then fails the check.
    Arrays.fill(vector, Double.NaN);
    Arrays.fill(entries, Double.NaN);
  }

  @Override
  final List<double[]> outputs() {
    return List.of(vector, entries);
  }
}
