package io.github.dualjit.jmh.model;

import java.util.Map;

/** The Lennard-Jones energy of all pairs of 256 atoms near a cubic lattice. */
final class AllPairs implements Example.Objective {
  private final int atoms = 256;
  private final double[] point = new Noise().normal(3 * atoms, 0, 0.04);

  AllPairs() {
    for (int i = 0; i < atoms; i++) {
      point[3 * i] += 1.15 * (i & 7);
      point[3 * i + 1] += 1.15 * (i >> 3 & 7);
      point[3 * i + 2] += 1.15 * (i >> 6);
    }
  }

  @Override
  public String id() {
    return "all-pairs";
  }

  @Override
  public String text() {
    return """
        var p[n, 3]
        well(sixth) = sixth^2 - sixth
        4*sum(i = 1..n-1, sum(j = 0..i-1, well(1/sum(c = 0..2, (p[i, c] - p[j, c])^2)^3)))
        """;
  }

  @Override
  public Map<String, Object> data() {
    return Map.of("n", atoms);
  }

  @Override
  public double[] point() {
    return point;
  }

  @Override
  public double value(double[] x) {
    double energy = 0;
    for (int i = 1; i < atoms; i++) {
      for (int j = 0; j < i; j++) {
        double squares = 0;
        for (int c = 0; c < 3; c++) {
          squares += Math.pow(x[3 * i + c] - x[3 * j + c], 2);
        }
        double sixth = 1 / (squares * squares * squares);
        energy += sixth * sixth - sixth;
      }
    }
    return 4 * energy;
  }

  @Override
  public double byHand(double[] x, double[] gradient) {
    double energy = 0;
    for (int own = 0; own < x.length; own += 3) {
      double ownEast = x[own];
      double ownNorth = x[own + 1];
      double ownUp = x[own + 2];
      double byEast = 0;
      double byNorth = 0;
      double byUp = 0;
      for (int other = 0; other < own; other += 3) {
        double east = ownEast - x[other];
        double north = ownNorth - x[other + 1];
        double up = ownUp - x[other + 2];
        double second = 1 / (east * east + north * north + up * up);
        double sixth = second * second * second;
        double perUnit = sixth * second * (24 - 48 * sixth);
        energy += sixth * sixth - sixth;
        byEast += perUnit * east;
        byNorth += perUnit * north;
        byUp += perUnit * up;
        gradient[other] -= perUnit * east;
        gradient[other + 1] -= perUnit * north;
        gradient[other + 2] -= perUnit * up;
      }
      gradient[own] = byEast;
      gradient[own + 1] = byNorth;
      gradient[own + 2] = byUp;
    }
    return 4 * energy;
  }
}
