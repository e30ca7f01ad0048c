package io.github.dualjit.solver.newton;

import io.github.dualjit.solver.algebra.Vectors;
import io.github.dualjit.solver.descent.Box;

/** A point with the value and derivatives there. Its arrays are never changed. */
final class Point {
  final double[] x;
  final double value;
  final double[] wholeGradient;

  /** The variables that no bound holds. */
  final int[] free;

  /** Zero for any other variable. */
  final double[] gradient;

  final Curvature curvature;
  final double[] diagonal;

  Point(double[] x, double value, double[] gradient, Curvature curvature, Box box) {
    this.x = x;
    this.value = value;
    this.curvature = curvature;
    wholeGradient = gradient;
    free = box.free(x, gradient);
    this.gradient = ofFree(gradient);
    diagonal = curvature.diagonal();
  }

  double[] ofFree(double[] vector) {
    return Vectors.scatter(Vectors.gather(vector, free), free, x.length);
  }

  boolean isFinite() {
    return Double.isFinite(value) && Vectors.areFinite(gradient);
  }

  /** How far the quadratic model says that the value falls over a step. */
  double predictedFall(double[] step) {
    return -Vectors.dot(gradient, step) - Vectors.dot(step, curvature.times(step)) / 2;
  }
}
