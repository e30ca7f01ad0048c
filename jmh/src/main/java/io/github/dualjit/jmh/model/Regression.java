package io.github.dualjit.jmh.model;

import java.util.Arrays;
import java.util.Map;

/** Logistic regression on 2,000 rows of 32 features: a matrix times a vector, and back. */
final class Regression implements Example.Objective {
  private final Noise noise = new Noise();
  private final double[][] rows = noise.matrix(2000, 32);
  private final double[] labels =
      Arrays.stream(noise.below(rows.length, 2)).asDoubleStream().toArray();
  private final double[] point = noise.normal(33, 0, 0.2);
  private final double[] scores = new double[rows.length];

  @Override
  public String id() {
    return "regression";
  }

  @Override
  public String text() {
    return """
        var w[d], b; param X[n, d], y[n]
        cost(z, hit) = softplus(z) - hit*z
        sum(i = 0..n-1, cost(b + sum(j = 0..d-1, X[i, j]*w[j]), y[i])) + sum(j = 0..d-1, w[j]^2)/2
        """;
  }

  @Override
  public Map<String, Object> data() {
    return Map.of("X", rows, "y", labels);
  }

  @Override
  public double[] point() {
    return point;
  }

  private static double score(double[] row, double[] x) {
    double total = 0;
    for (int j = 0; j < row.length; j++) {
      total += row[j] * x[j];
    }
    return x[row.length] + total;
  }

  @Override
  public double value(double[] x) {
    double cost = 0;
    for (int i = 0; i < rows.length; i++) {
      double z = score(rows[i], x);
      cost += Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z))) - labels[i] * z;
    }
    for (int j = 0; j < x.length - 1; j++) {
      cost += x[j] * x[j] / 2;
    }
    return cost;
  }

  /** In three passes, so that no row waits for its own dot product. */
  @Override
  public double byHand(double[] x, double[] gradient) {
    int last = x.length - 1;
    for (int i = 0; i < rows.length; i++) {
      scores[i] = score(rows[i], x);
    }
    double cost = 0;
    double errors = 0;
    for (int i = 0; i < rows.length; i++) {
      double z = scores[i];
      double odds = Math.exp(-Math.abs(z));
      cost += Math.max(z, 0) + Math.log(1 + odds) - labels[i] * z;
      scores[i] = 0.5 + Math.copySign(1 / (1 + odds) - 0.5, z) - labels[i];
      errors += scores[i];
    }
    for (int j = 0; j < last; j++) {
      cost += x[j] * x[j] / 2;
      gradient[j] = x[j];
    }
    for (int i = 0; i < rows.length; i++) {
      Loops.addMultiple(gradient, scores[i], rows[i], last);
    }
    gradient[last] = errors;
    return cost;
  }
}
