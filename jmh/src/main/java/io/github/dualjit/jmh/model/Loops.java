package io.github.dualjit.jmh.model;

/** The loops that hand-written derivatives share. Each is a method, where C2 does best by it. */
final class Loops {
  private Loops() {}

  static void addMultiple(double[] sums, double factor, double[] terms, int count) {
    for (int i = 0; i < count; i++) {
      sums[i] += factor * terms[i];
    }
  }

  static void addProducts(double[] sums, double[] left, double[] right) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += left[i] * right[i];
    }
  }

  static double dot(double[] left, double[] right, int count) {
    double total = 0;
    for (int i = 0; i < count; i++) {
      total += left[i] * right[i];
    }
    return total;
  }
}
