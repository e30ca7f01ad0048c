package io.github.dualjit.jmh.model;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Seeded data. */
final class Noise {
  private final SplittableRandom random = new SplittableRandom(1);

  double[] normal(int count, double mean, double deviation) {
    double[] numbers = new double[count];
    Arrays.setAll(numbers, i -> random.nextGaussian(mean, deviation));
    return numbers;
  }

  /** Returns standard normal numbers. */
  double[][] matrix(int rows, int columns) {
    double[][] matrix = new double[rows][];
    Arrays.setAll(matrix, i -> normal(columns, 0, 1));
    return matrix;
  }

  double[] uniform(int count, double low, double high) {
    return random.doubles(count, low, high).toArray();
  }

  int[] below(int count, int limit) {
    return random.ints(count, 0, limit).toArray();
  }
}
