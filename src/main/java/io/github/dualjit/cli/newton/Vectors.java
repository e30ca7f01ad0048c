package io.github.dualjit.cli.newton;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.hipparchus.util.MathArrays;

/** The vector operations that Hipparchus has only on objects, or only slowly. */
final class Vectors {
  private Vectors() {}

  static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** The Euclidean length, without overflow or underflow on the way. */
  static double norm(double[] vector) {
    return MathArrays.safeNorm(vector);
  }

  /** A new vector, {@code from + length*direction}. */
  static double[] along(double[] from, double length, double[] direction) {
    double[] sum = new double[from.length];
    Arrays.setAll(sum, i -> from[i] + length * direction[i]);
    return sum;
  }

  static double[] axis(int dimension, int which, double length) {
    double[] axis = new double[dimension];
    axis[which] = length;
    return axis;
  }

  /** Returns whether all were finite. */
  static boolean zeroWhatIsNotFinite(double[] numbers) {
    boolean wereFinite = true;
    for (int i = 0; i < numbers.length; i++) {
      if (!Double.isFinite(numbers[i])) {
        numbers[i] = 0;
        wereFinite = false;
      }
    }
    return wereFinite;
  }

  /** A direction that no symmetry of a formula favours, the same on every run. */
  static double[] arbitrary(int length, long seed) {
    return new SplittableRandom(seed).doubles(length, -1, 1).toArray();
  }
}
