package io.github.dualjit.jmh.model;

import java.util.Map;

/**
 * A line for each of 500 groups, fitted to 100,000 unsorted rows under Student's t with 4 degrees.
 */
final class Groups implements Example.Objective {
  private final int groups = 500;
  private final Noise noise = new Noise();
  private final int[] group = noise.below(100_000, groups);
  private final double[] inputs = noise.normal(group.length, 0, 1);
  private final double[] outputs = noise.normal(group.length, 0, 1);
  private final double[] point = noise.normal(2 * groups + 1, 0, 0.5);
  private final double[] widths = new double[group.length];

  @Override
  public String id() {
    return "groups";
  }

  @Override
  public String text() {
    return """
        var a[m], b[m], logScale; param t[n], y[n]; index g[n]
        tail(i) = log1p(((y[i] - a[g[i]] - b[g[i]]*t[i])/exp(logScale))^2/4)
        sum(j = 0..m-1, a[j]^2 + b[j]^2)/2 + n*logScale + 2.5*sum(i = 0..n-1, tail(i))
        """;
  }

  @Override
  public Map<String, Object> data() {
    return Map.of("m", groups, "g", group, "t", inputs, "y", outputs);
  }

  @Override
  public double[] point() {
    return point;
  }

  @Override
  public double value(double[] x) {
    double scale = Math.exp(x[2 * groups]);
    double tails = 0;
    for (int i = 0; i < group.length; i++) {
      double z = (outputs[i] - x[group[i]] - x[groups + group[i]] * inputs[i]) / scale;
      tails += Math.log1p(z * z / 4);
    }
    return Loops.dot(x, x, 2 * groups) / 2 + group.length * x[2 * groups] + 2.5 * tails;
  }

  @Override
  public double byHand(double[] x, double[] gradient) {
    int last = 2 * groups;
    System.arraycopy(x, 0, gradient, 0, last);
    double sharpness = Math.exp(-2 * x[last]) / 4;
    double weight = 5 * sharpness;
    double byScale = group.length;
    for (int i = 0; i < group.length; i++) {
      int g = group[i];
      double error = x[g] + x[groups + g] * inputs[i] - outputs[i];
      double width = 1 + sharpness * error * error;
      double slope = weight * error / width;
      widths[i] = width;
      gradient[g] += slope;
      gradient[groups + g] += slope * inputs[i];
      byScale -= slope * error;
    }
    gradient[last] = byScale;
    // A call in the loop above would spill its registers.
    double tails = 0;
    for (double width : widths) {
      tails += Math.log(width);
    }
    return Loops.dot(x, x, last) / 2 + group.length * x[last] + 2.5 * tails;
  }
}
