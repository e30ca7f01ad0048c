package io.github.dualjit.jmh.model;

import java.util.Map;

/** The GARCH(1, 1) likelihood of 10,000 returns: a long recurrence in three variables. */
final class Garch implements Example.Objective {
  private final double[] returns = new Noise().normal(10_000, 0, 1);

  @Override
  public String id() {
    return "garch";
  }

  @Override
  public String text() {
    return """
        var base, shock, memory; param r[n]
        v[0] = 1
        for t = 0..n-2
          v[t+1] = base + shock*r[t]^2 + memory*v[t]
        end
        sum(t = 0..n-1, r[t]^2/v[t] + log(v[t]))
        """;
  }

  @Override
  public Map<String, Object> data() {
    return Map.of("r", returns);
  }

  @Override
  public double[] point() {
    return new double[] {0.15, 0.1, 0.6};
  }

  @Override
  public double value(double[] x) {
    double cost = 0;
    double variance = 1;
    for (double r : returns) {
      cost += r * r / variance + Math.log(variance);
      variance = x[0] + x[1] * r * r + x[2] * variance;
    }
    return cost;
  }

  /** Forward, since three tangents cost less than a tape. */
  @Override
  public double byHand(double[] x, double[] gradient) {
    double base = x[0];
    double shock = x[1];
    double memory = x[2];
    double variance = 1;
    double perBase = 0;
    double perShock = 0;
    double perMemory = 0;
    double cost = 0;
    double first = 0;
    double second = 0;
    double third = 0;
    for (double r : returns) {
      double precision = 1 / variance;
      double surprise = r * r * precision;
      double slope = precision * (1 - surprise);
      cost += surprise + Math.log(variance);
      first += slope * perBase;
      second += slope * perShock;
      third += slope * perMemory;
      perBase = memory * perBase + 1;
      perShock = memory * perShock + r * r;
      perMemory = memory * perMemory + variance;
      variance = base + shock * (r * r) + memory * variance;
    }
    gradient[0] = first;
    gradient[1] = second;
    gradient[2] = third;
    return cost;
  }
}
