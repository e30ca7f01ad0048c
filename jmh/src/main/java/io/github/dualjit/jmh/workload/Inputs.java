package io.github.dualjit.jmh.workload;

import io.github.dualjit.expr.Functions;
import io.github.dualjit.expr.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The inputs that workloads share. */
final class Inputs {
  private Inputs() {}

  /** Returns the standard point, between 0.1 and 0.9. */
  static double[] wave(int n) {
    double[] x = new double[n];
    for (int i = 0; i < n; i++) {
      x[i] = 0.5 + 0.4 * Math.sin(i + 1.0);
    }
    return x;
  }

  /** Returns {@code x[0]} to {@code x[n - 1]}. */
  static List<Variable> variables(int n) {
    List<Variable> x = new ArrayList<>();
    for (int i = 0; i < n; i++) {
      x.add(Functions.variable("x[" + i + "]"));
    }
    return x;
  }

  static float[] narrow(double[] values) {
    float[] out = new float[values.length];
    for (int i = 0; i < out.length; i++) {
      out[i] = (float) values[i];
    }
    return out;
  }

  static double[] widen(float[] values) {
    double[] out = new double[values.length];
    Arrays.setAll(out, i -> values[i]);
    return out;
  }
}
