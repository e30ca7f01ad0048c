package io.github.dualjit.jmh.model;

import java.util.Arrays;
import java.util.Map;

/**
 * The likelihood of a Gaussian process on 80 sites in 3 dimensions, through its Cholesky factor.
 */
final class Cholesky implements Example.Objective {
  private final Noise noise = new Noise();
  private final double[][] sites = noise.matrix(80, 3);
  private final int n = sites.length;
  private final int d = sites[0].length;
  private final double[] heights = noise.normal(n, 0, 1);
  private final double[][] covariances = new double[n][n];

  // The heights are one more row of the matrix, which the factoring whitens.
  private final double[][] factor = new double[n + 1][n];
  private final double[][] slopes = new double[n + 1][n];
  private final double[] inverses = new double[n];

  @Override
  public String id() {
    return "cholesky";
  }

  @Override
  public String text() {
    return """
        var decay[d], signal, noise; param X[n, d], y[n]
        for i = 0..n-1
          for j = 0..i-1
            K = signal*exp(-sum(c = 0..d-1, decay[c]*(X[i, c] - X[j, c])^2))
            L[i, j] = (K - sum(m = 0..j-1, L[i, m]*L[j, m]))/L[j, j]
          end
          L[i, i] = sqrt(signal + noise - sum(m = 0..i-1, L[i, m]^2))
          z[i] = (y[i] - sum(m = 0..i-1, L[i, m]*z[m]))/L[i, i]
        end
        sum(i = 0..n-1, log(L[i, i]) + z[i]^2/2)
        """;
  }

  @Override
  public Map<String, Object> data() {
    return Map.of("X", sites, "y", heights);
  }

  @Override
  public double[] point() {
    return new double[] {0.4, 0.7, 0.3, 1.5, 0.1};
  }

  private double covariance(double[] x, double[] one, double[] other) {
    double distance = 0;
    for (int c = 0; c < d; c++) {
      distance += x[c] * (one[c] - other[c]) * (one[c] - other[c]);
    }
    return x[d] * Math.exp(-distance);
  }

  @Override
  public double value(double[] x) {
    double[][] lower = new double[n][n];
    double[] whitened = new double[n];
    double cost = 0;
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < i; j++) {
        lower[i][j] =
            (covariance(x, sites[i], sites[j]) - Loops.dot(lower[i], lower[j], j)) / lower[j][j];
      }
      lower[i][i] = Math.sqrt(x[d] + x[d + 1] - Loops.dot(lower[i], lower[i], i));
      whitened[i] = (heights[i] - Loops.dot(lower[i], whitened, i)) / lower[i][i];
      cost += Math.log(lower[i][i]) + whitened[i] * whitened[i] / 2;
    }
    return cost;
  }

  /** By columns, whose entries do not wait for each other. */
  @Override
  public double byHand(double[] x, double[] gradient) {
    double cost = 0;
    for (int j = 0; j < n; j++) {
      double[] top = factor[j];
      top[j] = Math.sqrt(x[d] + x[d + 1] - Loops.dot(top, top, j));
      inverses[j] = 1 / top[j];
      for (int i = j + 1; i < n; i++) {
        covariances[i][j] = covariance(x, sites[i], sites[j]);
      }
      for (int i = j + 1; i <= n; i++) {
        double entry = i < n ? covariances[i][j] : heights[j];
        factor[i][j] = (entry - Loops.dot(factor[i], top, j)) * inverses[j];
      }
      cost += Math.log(top[j]) + factor[n][j] * factor[n][j] / 2;
      Arrays.fill(slopes[j], 0, j, 0);
      slopes[j][j] = inverses[j];
    }
    System.arraycopy(factor[n], 0, slopes[n], 0, n);
    factorBack();
    contract(x, gradient);
    return cost;
  }

  /** Turns the slopes by the factor into those by the matrix. */
  private void factorBack() {
    for (int j = n - 1; j >= 0; j--) {
      for (int i = j + 1; i <= n; i++) {
        double slope = slopes[i][j] * inverses[j];
        slopes[i][j] = slope;
        Loops.addMultiple(slopes[i], -slope, factor[j], j);
        Loops.addMultiple(slopes[j], -slope, factor[i], j + 1);
      }
      double twice = slopes[j][j] * inverses[j];
      slopes[j][j] = twice / 2;
      Loops.addMultiple(slopes[j], -twice, factor[j], j);
    }
  }

  private void contract(double[] x, double[] gradient) {
    Arrays.fill(gradient, 0);
    double diagonal = 0;
    double rest = 0;
    for (int i = 0; i < n; i++) {
      diagonal += slopes[i][i];
      double[] site = sites[i];
      for (int j = 0; j < i; j++) {
        double weight = slopes[i][j] * covariances[i][j];
        double[] other = sites[j];
        rest += weight;
        for (int c = 0; c < d; c++) {
          gradient[c] -= weight * (site[c] - other[c]) * (site[c] - other[c]);
        }
      }
    }
    gradient[d] = diagonal + rest / x[d];
    gradient[d + 1] = diagonal;
  }
}
