package io.github.dualjit.solver.algebra;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Operations on arrays of doubles. A result is a new array unless the method says otherwise. */
public final class Vectors {
  private Vectors() {}

  public static double dot(double[] a, double[] b) {
    return dot(a, b, a.length);
  }

  /** Of the first entries. It keeps four sums, because one would wait for each addition. */
  public static double dot(double[] a, double[] b, int count) {
    double s0 = 0;
    double s1 = 0;
    double s2 = 0;
    double s3 = 0;
    int whole = count & ~3;
    for (int i = 0; i < whole; i += 4) {
      s0 += a[i] * b[i];
      s1 += a[i + 1] * b[i + 1];
      s2 += a[i + 2] * b[i + 2];
      s3 += a[i + 3] * b[i + 3];
    }
    for (int i = whole; i < count; i++) {
      s0 += a[i] * b[i];
    }
    return (s0 + s1) + (s2 + s3);
  }

  /** The Euclidean length, without overflow or underflow on the way. */
  public static double norm(double[] vector) {
    double squares = dot(vector, vector);
    if (squares > 1e-280 && squares < 1e280) {
      return Math.sqrt(squares);
    }
    double largest = 0;
    for (double entry : vector) {
      largest = Math.max(largest, Math.abs(entry));
    }
    if (largest == 0 || !Double.isFinite(largest)) {
      return largest;
    }
    double sum = 0;
    for (double entry : vector) {
      sum += (entry / largest) * (entry / largest);
    }
    return largest * Math.sqrt(sum);
  }

  public static double[] unit(double[] vector) {
    double length = norm(vector);
    double[] unit = new double[vector.length];
    Arrays.setAll(unit, i -> vector[i] / length);
    return unit;
  }

  /** {@code from + length*direction}. */
  public static double[] along(double[] from, double length, double[] direction) {
    double[] sum = from.clone();
    addMultiple(sum, length, direction, sum.length);
    return sum;
  }

  /** Changes the first entries of the target. */
  public static void addMultiple(double[] target, double factor, double[] source, int count) {
    for (int i = 0; i < count; i++) {
      target[i] += factor * source[i];
    }
  }

  public static double[] scaled(double factor, double[] vector) {
    double[] scaled = new double[vector.length];
    for (int i = 0; i < scaled.length; i++) {
      scaled[i] = factor * vector[i];
    }
    return scaled;
  }

  public static double[] times(double[] a, double[] b) {
    double[] products = new double[a.length];
    for (int i = 0; i < products.length; i++) {
      products[i] = a[i] * b[i];
    }
    return products;
  }

  public static double[] over(double[] a, double[] b) {
    double[] quotients = new double[a.length];
    for (int i = 0; i < quotients.length; i++) {
      quotients[i] = a[i] / b[i];
    }
    return quotients;
  }

  /** The sum of vectors of one length, each times its weight. */
  public static double[] combination(double[][] vectors, double[] weights, int length) {
    double[] sum = new double[length];
    for (int k = 0; k < vectors.length; k++) {
      addMultiple(sum, weights[k], vectors[k], length);
    }
    return sum;
  }

  /** The product of each row with the vector. */
  public static double[] dots(double[][] rows, double[] vector) {
    double[] dots = new double[rows.length];
    Arrays.setAll(dots, k -> dot(rows[k], vector));
    return dots;
  }

  /** Turns two vectors in place, to {@code cos*a - sin*b} and {@code sin*a + cos*b}. */
  static void rotate(double[] a, double[] b, double cos, double sin) {
    for (int i = 0; i < a.length; i++) {
      double first = a[i];
      a[i] = cos * first - sin * b[i];
      b[i] = sin * first + cos * b[i];
    }
  }

  public static double[] gather(double[] vector, int[] places) {
    double[] chosen = new double[places.length];
    for (int k = 0; k < places.length; k++) {
      chosen[k] = vector[places[k]];
    }
    return chosen;
  }

  /** Puts the entries at their places among zeros. */
  public static double[] scatter(double[] entries, int[] places, int length) {
    double[] vector = new double[length];
    for (int k = 0; k < places.length; k++) {
      vector[places[k]] = entries[k];
    }
    return vector;
  }

  public static double[] axis(int dimension, int which, double length) {
    double[] axis = new double[dimension];
    axis[which] = length;
    return axis;
  }

  public static double[][] identity(int order) {
    double[][] rows = new double[order][];
    Arrays.setAll(rows, i -> axis(order, i, 1));
    return rows;
  }

  public static double[] filled(int length, double entry) {
    double[] vector = new double[length];
    Arrays.fill(vector, entry);
    return vector;
  }

  public static boolean areFinite(double[] numbers) {
    for (double number : numbers) {
      if (!Double.isFinite(number)) {
        return false;
      }
    }
    return true;
  }

  /** Works in place, and returns whether all were finite. */
  public static boolean zeroWhatIsNotFinite(double[] numbers) {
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
  public static double[] arbitrary(int length, long seed) {
    return new SplittableRandom(seed).doubles(length, -1, 1).toArray();
  }
}
