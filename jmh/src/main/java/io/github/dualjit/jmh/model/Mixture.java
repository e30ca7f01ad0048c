package io.github.dualjit.jmh.model;

import java.util.Arrays;
import java.util.Map;

/** The likelihood of 1,000 points under 25 Gaussians in 10 dimensions, with full covariances. */
final class Mixture implements Example.Objective {
  private final Noise noise = new Noise();
  private final double[][] samples = noise.matrix(1000, 10);
  private final int d = samples[0].length;
  private final int k = 25;
  private final int triangle = d * (d + 1) / 2;
  private final double[] point = noise.normal(k * (1 + d + triangle), 0, 0.15);

  // The component is the last subscript, so that C2 vectorizes over it.
  private final double[][] factors = new double[triangle][k];
  private final double[][] factorSlopes = new double[triangle][k];
  private final double[][] means = new double[d][k];
  private final double[][] gaps = new double[d][k];
  private final double[][] scores = new double[d][k];
  private final double[][] scoreSlopes = new double[d][k];
  private final double[] peaks = new double[k];
  private final double[] shares = new double[k];
  private final double[] counts = new double[k];

  @Override
  public String id() {
    return "mixture";
  }

  /**
   * Row r of a component's factor is packed from r*(r + 1)/2, with the logarithm of its diagonal.
   */
  @Override
  public String text() {
    return """
        var w[k], mean[k, d], F[k, d*(d + 1)/2]; param X[n, d]
        for c = 0..k-1
          peak[c] = w[c] + sum(r = 0..d-1, F[c, r*(r + 3)/2])
          for r = 0..d-1
            scale[c, r] = exp(F[c, r*(r + 3)/2])
          end
        end
        score(i, c, r) = scale[c, r]*(X[i, r] - mean[c, r]) +
            sum(j = 0..r-1, F[c, r*(r + 1)/2 + j]*(X[i, j] - mean[c, j]))
        fit(i) = logsumexp(c = 0..k-1, peak[c] - sum(r = 0..d-1, score(i, c, r)^2)/2)
        sum(i = 0..n-1, fit(i)) - n*logsumexp(c = 0..k-1, w[c])
        """;
  }

  @Override
  public Map<String, Object> data() {
    return Map.of("X", samples, "k", k);
  }

  @Override
  public double[] point() {
    return point;
  }

  private int factorAt(int c, int r, int j) {
    return k * (1 + d) + c * triangle + r * (r + 1) / 2 + j;
  }

  @Override
  public double value(double[] x) {
    double[] peak = new double[k];
    double[][] scale = new double[k][d];
    for (int c = 0; c < k; c++) {
      double logarithms = 0;
      for (int r = 0; r < d; r++) {
        logarithms += x[factorAt(c, r, r)];
        scale[c][r] = Math.exp(x[factorAt(c, r, r)]);
      }
      peak[c] = x[c] + logarithms;
    }
    double total = 0;
    for (double[] sample : samples) {
      double[] logs = new double[k];
      for (int c = 0; c < k; c++) {
        logs[c] = peak[c] - squaredScore(x, c, scale[c], sample) / 2;
      }
      total += logSumExp(logs);
    }
    return total - samples.length * logSumExp(Arrays.copyOf(x, k));
  }

  private double squaredScore(double[] x, int c, double[] scale, double[] sample) {
    double squares = 0;
    for (int r = 0; r < d; r++) {
      double score = scale[r] * (sample[r] - x[k + c * d + r]);
      for (int j = 0; j < r; j++) {
        score += x[factorAt(c, r, j)] * (sample[j] - x[k + c * d + j]);
      }
      squares += score * score;
    }
    return squares;
  }

  private static double logSumExp(double[] logs) {
    double greatest = Double.NEGATIVE_INFINITY;
    for (double log : logs) {
      greatest = Math.max(greatest, log);
    }
    double total = 0;
    for (double log : logs) {
      total += Math.exp(log - greatest);
    }
    return greatest + Math.log(total);
  }

  @Override
  public double byHand(double[] x, double[] gradient) {
    transpose(x);
    double total = 0;
    for (double[] sample : samples) {
      total += share(sample);
      accumulate();
    }
    System.arraycopy(x, 0, shares, 0, k);
    total -= samples.length * normalize();
    for (int c = 0; c < k; c++) {
      gradient[c] = counts[c] - samples.length * shares[c];
      Arrays.fill(gradient, k + c * d, k + c * d + d, 0);
      for (int r = 0, at = 0; r < d; r++) {
        for (int j = 0; j <= r; j++, at++) {
          gradient[k + c * d + j] -= factors[at][c] * scoreSlopes[r][c];
          gradient[factorAt(c, r, j)] =
              j < r ? factorSlopes[at][c] : counts[c] + factors[at][c] * factorSlopes[at][c];
        }
      }
    }
    return total;
  }

  private void transpose(double[] x) {
    Arrays.fill(counts, 0);
    System.arraycopy(x, 0, peaks, 0, k);
    for (int r = 0, at = 0; r < d; r++) {
      Arrays.fill(scoreSlopes[r], 0);
      for (int j = 0; j <= r; j++, at++) {
        Arrays.fill(factorSlopes[at], 0);
        for (int c = 0; c < k; c++) {
          factors[at][c] = j < r ? x[factorAt(c, r, j)] : Math.exp(x[factorAt(c, r, r)]);
        }
      }
      for (int c = 0; c < k; c++) {
        peaks[c] += x[factorAt(c, r, r)];
        means[r][c] = x[k + c * d + r];
      }
    }
  }

  /** Finds each component's share of a sample, and returns the logarithm of its density. */
  private double share(double[] sample) {
    System.arraycopy(peaks, 0, shares, 0, k);
    for (int r = 0, first = 0; r < d; r++, first += r) {
      double coordinate = sample[r];
      double[] gap = gaps[r];
      double[] mean = means[r];
      double[] score = scores[r];
      double[] diagonal = factors[first + r];
      for (int c = 0; c < gap.length; c++) {
        gap[c] = coordinate - mean[c];
        score[c] = diagonal[c] * gap[c];
      }
      for (int j = 0; j < r; j++) {
        Loops.addProducts(score, factors[first + j], gaps[j]);
      }
      for (int c = 0; c < score.length; c++) {
        shares[c] -= 0.5 * score[c] * score[c];
      }
    }
    return normalize();
  }

  private double normalize() {
    double greatest = shares[0];
    for (double log : shares) {
      greatest = log > greatest ? log : greatest;
    }
    double total = 0;
    for (int c = 0; c < k; c++) {
      shares[c] = Math.exp(shares[c] - greatest);
      total += shares[c];
    }
    double inverse = 1 / total;
    for (int c = 0; c < k; c++) {
      shares[c] *= inverse;
    }
    return greatest + Math.log(total);
  }

  private void accumulate() {
    Loops.addMultiple(counts, 1, shares, k);
    for (int r = 0, at = 0; r < d; r++) {
      double[] score = scores[r];
      double[] slope = scoreSlopes[r];
      for (int c = 0; c < score.length; c++) {
        score[c] *= -shares[c];
        slope[c] += score[c];
      }
      for (int j = 0; j <= r; j++, at++) {
        Loops.addProducts(factorSlopes[at], score, gaps[j]);
      }
    }
  }
}
