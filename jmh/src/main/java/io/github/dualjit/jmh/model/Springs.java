package io.github.dualjit.jmh.model;

import java.util.Arrays;
import java.util.Map;

/** The energy of 20,000 springs, in no order, between 5,000 points in space. */
final class Springs implements Example.Objective {
  private final int points = 5000;
  private final Noise noise = new Noise();
  private final int[] tails = noise.below(20_000, points);
  private final int[] heads = noise.below(tails.length, 200);
  private final double[] lengths = noise.uniform(tails.length, 0.5, 2);
  private final double[] stiffness = noise.uniform(tails.length, 5, 15);
  private final double[] point = noise.normal(3 * points, 0, 1);

  Springs() {
    Arrays.setAll(heads, e -> (tails[e] + 1 + heads[e]) % points);
  }

  @Override
  public String id() {
    return "springs";
  }

  @Override
  public String text() {
    return """
        var p[m, 3]; param rest[n], k[n]; index a[n], b[n]
        sum(e = 0..n-1, k[e]*(sqrt(sum(c = 0..2, (p[a[e], c] - p[b[e], c])^2)) - rest[e])^2)/2
        """;
  }

  @Override
  public Map<String, Object> data() {
    return Map.of("m", points, "a", tails, "b", heads, "rest", lengths, "k", stiffness);
  }

  @Override
  public double[] point() {
    return point;
  }

  @Override
  public double value(double[] x) {
    double energy = 0;
    for (int e = 0; e < tails.length; e++) {
      double squares = 0;
      for (int c = 0; c < 3; c++) {
        squares += Math.pow(x[3 * tails[e] + c] - x[3 * heads[e] + c], 2);
      }
      energy += stiffness[e] * Math.pow(Math.sqrt(squares) - lengths[e], 2);
    }
    return energy / 2;
  }

  @Override
  public double byHand(double[] x, double[] gradient) {
    Arrays.fill(gradient, 0);
    double energy = 0;
    for (int e = 0; e < tails.length; e++) {
      int a = 3 * tails[e];
      int b = 3 * heads[e];
      double east = x[a] - x[b];
      double north = x[a + 1] - x[b + 1];
      double up = x[a + 2] - x[b + 2];
      double distance = Math.sqrt(east * east + north * north + up * up);
      double force = stiffness[e] * (distance - lengths[e]);
      energy += force * (distance - lengths[e]);
      double perUnit = force / distance;
      gradient[a] += perUnit * east;
      gradient[a + 1] += perUnit * north;
      gradient[a + 2] += perUnit * up;
      gradient[b] -= perUnit * east;
      gradient[b + 1] -= perUnit * north;
      gradient[b + 2] -= perUnit * up;
    }
    return energy / 2;
  }
}
