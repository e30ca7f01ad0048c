package io.github.dualjit.jmh.model;

import java.util.Arrays;
import java.util.Map;

/**
 * The Hessian of the weighted power balances of 3,000 buses and 4,199 lines. Each bus lists its
 * lines, as a row of a sparse matrix; the hand-written code visits each line once.
 */
final class PowerFlow implements Example.Sparse {
  private final int buses = 3000;
  private final int lines = 4199;
  private final Noise noise = new Noise();
  private final int[] high = new int[lines];
  private final int[] low = noise.below(lines, 30);
  private final double[] lineG = noise.uniform(lines, -4, -1);
  private final double[] lineB = noise.uniform(lines, 5, 20);
  private final int[] starts = new int[buses + 1];
  private final int[] far = new int[2 * lines];
  private final double[] rowG = new double[2 * lines];
  private final double[] rowB = new double[2 * lines];
  private final double[] weights = noise.normal(2 * buses, 0, 1);
  private final double[] point = noise.normal(2 * buses, 0, 0.1);

  PowerFlow() {
    for (int e = 0; e < lines; e++) {
      // A tree of short lines, and then long ones that close loops.
      high[e] = e < buses - 1 ? e + 1 : 300 + 2 * (e - buses + 1);
      low[e] = e < buses - 1 ? Math.max(0, e - low[e]) : high[e] - 100 - low[e];
      starts[high[e] + 1]++;
      starts[low[e] + 1]++;
    }
    Arrays.parallelPrefix(starts, Integer::sum);
    int[] filled = starts.clone();
    for (int end = 0; end < 2 * lines; end++) {
      int e = end / 2;
      int at = filled[end % 2 == 0 ? high[e] : low[e]]++;
      far[at] = end % 2 == 0 ? low[e] : high[e];
      rowG[at] = lineG[e];
      rowB[at] = lineB[e];
    }
    for (int i = buses; i < 2 * buses; i++) {
      point[i] += 1;
    }
  }

  @Override
  public String id() {
    return "power-flow";
  }

  @Override
  public String text() {
    return """
        var phase[n], V[n]; param G[m], B[m]; index start[n + 1], far[m]
        lag(i, k) = phase[i] - phase[far[k]]
        for i = 0..n-1
          V[i]*sum(k = start[i]..start[i+1]-1, V[far[k]]*(G[k]*cos(lag(i, k)) + B[k]*sin(lag(i, k))))
          V[i]*sum(k = start[i]..start[i+1]-1, V[far[k]]*(G[k]*sin(lag(i, k)) - B[k]*cos(lag(i, k))))
        end
        """;
  }

  @Override
  public Map<String, Object> data() {
    return Map.of("n", buses, "start", starts, "far", far, "G", rowG, "B", rowB);
  }

  @Override
  public double[] point() {
    return point;
  }

  @Override
  public int outputs() {
    return 2 * buses;
  }

  @Override
  public double[] weights() {
    return weights;
  }

  /** Two entries for each bus, and then four for each line. */
  @Override
  public int[][] places() {
    int[][] places = new int[2][2 * buses + 4 * lines];
    for (int at = 0; at < 2 * buses; at++) {
      places[0][at] = at / 2 + at % 2 * buses;
      places[1][at] = at / 2;
    }
    for (int e = 0; e < lines; e++) {
      int i = high[e];
      int j = low[e];
      System.arraycopy(
          new int[] {i, buses + i, buses + j, buses + i}, 0, places[0], 2 * buses + 4 * e, 4);
      System.arraycopy(new int[] {j, j, i, buses + j}, 0, places[1], 2 * buses + 4 * e, 4);
    }
    return places;
  }

  @Override
  public void values(double[] x, double[] outputs) {
    for (int i = 0; i < buses; i++) {
      double active = 0;
      double reactive = 0;
      for (int k = starts[i]; k < starts[i + 1]; k++) {
        double lag = x[i] - x[far[k]];
        active += x[buses + far[k]] * (rowG[k] * Math.cos(lag) + rowB[k] * Math.sin(lag));
        reactive += x[buses + far[k]] * (rowG[k] * Math.sin(lag) - rowB[k] * Math.cos(lag));
      }
      outputs[2 * i] = x[buses + i] * active;
      outputs[2 * i + 1] = x[buses + i] * reactive;
    }
  }

  /** Both ends of a line come to one sinusoid in its lag. */
  @Override
  public double byHand(double[] x, double[] gradient, double[] entries) {
    Arrays.fill(gradient, 0);
    Arrays.fill(entries, 0, 2 * buses, 0);
    double[] w = weights;
    double total = 0;
    for (int e = 0; e < lines; e++) {
      int i = high[e];
      int j = low[e];
      double ofCos = lineG[e] * (w[2 * i] + w[2 * j]) - lineB[e] * (w[2 * i + 1] + w[2 * j + 1]);
      double ofSin = lineB[e] * (w[2 * i] - w[2 * j]) + lineG[e] * (w[2 * i + 1] - w[2 * j + 1]);
      double cos = Math.cos(x[i] - x[j]);
      double sin = Math.sin(x[i] - x[j]);
      double level = ofCos * cos + ofSin * sin;
      double rate = ofSin * cos - ofCos * sin;
      double here = x[buses + i];
      double there = x[buses + j];
      double flow = here * there * level;
      total += flow;
      gradient[i] += here * there * rate;
      gradient[j] -= here * there * rate;
      gradient[buses + i] += there * level;
      gradient[buses + j] += here * level;
      entries[2 * i] -= flow;
      entries[2 * j] -= flow;
      entries[2 * i + 1] += there * rate;
      entries[2 * j + 1] -= here * rate;
      int at = 2 * buses + 4 * e;
      entries[at] = flow;
      entries[at + 1] = -there * rate;
      entries[at + 2] = here * rate;
      entries[at + 3] = level;
    }
    return total;
  }
}
