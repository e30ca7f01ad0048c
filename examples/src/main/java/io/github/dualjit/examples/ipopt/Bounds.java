package io.github.dualjit.examples.ipopt;

import java.util.Arrays;

/** An interval for each variable or constraint. */
final class Bounds {
  final double[] lower;
  final double[] upper;

  /** Starts with the same interval for all. */
  Bounds(int size, double low, double high) {
    lower = new double[size];
    upper = new double[size];
    Arrays.fill(lower, low);
    Arrays.fill(upper, high);
  }

  Bounds set(int index, double low, double high) {
    lower[index] = low;
    upper[index] = high;
    return this;
  }
}
