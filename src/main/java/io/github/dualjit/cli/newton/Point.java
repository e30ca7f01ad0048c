package io.github.dualjit.cli.newton;

import java.util.Arrays;

/** A point with the value and derivatives there. Its arrays are never changed. */
public final class Point {
  public final double[] x;
  public final double value;
  public final double[] gradient;
  final Curvature curvature;
  final double[] diagonal;

  Point(double[] x, double value, double[] gradient, Curvature curvature) {
    this.x = x;
    this.value = value;
    this.gradient = gradient;
    this.curvature = curvature;
    diagonal = curvature.diagonal();
  }

  public boolean isFinite() {
    return Double.isFinite(value) && Arrays.stream(gradient).allMatch(Double::isFinite);
  }

  /** How far the quadratic model says that the value falls over a step. */
  double predictedFall(double[] step) {
    return -Vectors.dot(gradient, step) - Vectors.dot(step, curvature.times(step)) / 2;
  }
}
