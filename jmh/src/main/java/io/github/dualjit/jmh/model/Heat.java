package io.github.dualjit.jmh.model;

import java.util.Arrays;
import java.util.Map;

/** The misfit of a rod's 200 temperatures after 200 explicit steps, by its 199 conductances. */
final class Heat implements Example.Objective {
  private final int steps = 200;
  private final Noise noise = new Noise();
  private final double[] before = noise.normal(200, 20, 5);
  private final double[] after = noise.normal(before.length, 20, 1);
  private final double[] point = noise.uniform(before.length - 1, 0.15, 0.25);
  private final double[] rod = new double[before.length];
  private final double[][] differences = new double[steps][point.length];

  @Override
  public String id() {
    return "heat";
  }

  @Override
  public String text() {
    return """
        param before[n], after[n]; var k[n - 1]; index steps
        for i = 0..n-1
          T[0, i] = before[i]
        end
        for t = 1..steps
          for i = 0..n-1
            gain = where(i < n-1, k[i]*(T[t-1, i+1] - T[t-1, i]), 0)
            loss = where(i > 0, k[i-1]*(T[t-1, i] - T[t-1, i-1]), 0)
            T[t, i] = T[t-1, i] + (gain - loss)
          end
        end
        sum(i = 0..n-1, (T[steps, i] - after[i])^2)/2
        """;
  }

  @Override
  public Map<String, Object> data() {
    return Map.of("before", before, "after", after, "steps", steps);
  }

  @Override
  public double[] point() {
    return point;
  }

  @Override
  public double value(double[] x) {
    double[] now = before.clone();
    double[] flows = new double[now.length + 1];
    for (int t = 0; t < steps; t++) {
      for (int i = 1; i < now.length; i++) {
        flows[i] = x[i - 1] * (now[i] - now[i - 1]);
      }
      for (int i = 0; i < now.length; i++) {
        now[i] += flows[i + 1] - flows[i];
      }
    }
    double squares = 0;
    for (int i = 0; i < now.length; i++) {
      squares += (now[i] - after[i]) * (now[i] - after[i]);
    }
    return squares / 2;
  }

  /** A step is symmetric, so the errors diffuse backward as the heat did forward. */
  @Override
  public double byHand(double[] x, double[] gradient) {
    System.arraycopy(before, 0, rod, 0, rod.length);
    for (double[] kept : differences) {
      diffuse(rod, x, kept);
    }
    Loops.addMultiple(rod, -1, after, rod.length);
    double squares = Loops.dot(rod, rod, rod.length);
    Arrays.fill(gradient, 0);
    for (int t = steps - 1; t >= 0; t--) {
      diffuseBack(rod, x, differences[t], gradient);
    }
    return squares / 2;
  }

  private static void diffuse(double[] rod, double[] conductances, double[] kept) {
    double loss = 0;
    double cell = rod[0];
    for (int i = 0; i < conductances.length; i++) {
      double neighbour = rod[i + 1];
      double gain = conductances[i] * (neighbour - cell);
      kept[i] = neighbour - cell;
      rod[i] = cell + (gain - loss);
      cell = neighbour;
      loss = gain;
    }
    rod[conductances.length] = cell - loss;
  }

  private static void diffuseBack(
      double[] errors, double[] conductances, double[] kept, double[] gradient) {
    double loss = 0;
    double cell = errors[0];
    for (int i = 0; i < conductances.length; i++) {
      double neighbour = errors[i + 1];
      double gain = conductances[i] * (neighbour - cell);
      gradient[i] -= kept[i] * (neighbour - cell);
      errors[i] = cell + (gain - loss);
      cell = neighbour;
      loss = gain;
    }
    errors[conductances.length] = cell - loss;
  }
}
