package io.github.dualjit.math;

/**
 * Adds up part of an array, in an order that depends on the count alone. Short sums fold from the
 * left. Longer ones run in eight strands, which hides the latency of addition, and very long ones
 * are halved, which keeps the error from growing with the count.
 */
public final class Sums {
  public static final int LONGEST_FOLD = 16;
  public static final int LONGEST_BLOCK = 1024;
  public static final int STRANDS = 8;

  private Sums() {}

  /** Where a sum longer than a block is split. */
  public static int firstHalf(int count) {
    return count / (2 * STRANDS) * STRANDS;
  }

  public static double unordered(double[] terms, int from, int count) {
    return Adder.SCALAR.sum(terms, from, count);
  }

  public static float unordered(float[] terms, int from, int count) {
    return Adder.SCALAR.sum(terms, from, count);
  }

  static double strands(double[] terms, int from, int to) {
    double a = -0.0;
    double b = -0.0;
    double c = -0.0;
    double d = -0.0;
    double e = -0.0;
    double f = -0.0;
    double g = -0.0;
    double h = -0.0;
    for (int i = from; i < to; i += STRANDS) {
      a += terms[i];
      b += terms[i + 1];
      c += terms[i + 2];
      d += terms[i + 3];
      e += terms[i + 4];
      f += terms[i + 5];
      g += terms[i + 6];
      h += terms[i + 7];
    }
    return ((a + b) + (c + d)) + ((e + f) + (g + h));
  }

  static double strands(double[] terms, int from, int to, double[] factors, int shift) {
    double a = -0.0;
    double b = -0.0;
    double c = -0.0;
    double d = -0.0;
    double e = -0.0;
    double f = -0.0;
    double g = -0.0;
    double h = -0.0;
    for (int i = from; i < to; i += STRANDS) {
      int j = i + shift;
      a += terms[i] * factors[j];
      b += terms[i + 1] * factors[j + 1];
      c += terms[i + 2] * factors[j + 2];
      d += terms[i + 3] * factors[j + 3];
      e += terms[i + 4] * factors[j + 4];
      f += terms[i + 5] * factors[j + 5];
      g += terms[i + 6] * factors[j + 6];
      h += terms[i + 7] * factors[j + 7];
    }
    return ((a + b) + (c + d)) + ((e + f) + (g + h));
  }

  static float strands(float[] terms, int from, int to) {
    float a = -0f;
    float b = -0f;
    float c = -0f;
    float d = -0f;
    float e = -0f;
    float f = -0f;
    float g = -0f;
    float h = -0f;
    for (int i = from; i < to; i += STRANDS) {
      a += terms[i];
      b += terms[i + 1];
      c += terms[i + 2];
      d += terms[i + 3];
      e += terms[i + 4];
      f += terms[i + 5];
      g += terms[i + 6];
      h += terms[i + 7];
    }
    return ((a + b) + (c + d)) + ((e + f) + (g + h));
  }

  public static double ordered(double[] terms, int from, int count) {
    double total = count == 0 ? 0 : terms[from];
    for (int i = from + 1; i < from + count; i++) {
      total += terms[i];
    }
    return total;
  }

  public static float ordered(float[] terms, int from, int count) {
    float total = count == 0 ? 0 : terms[from];
    for (int i = from + 1; i < from + count; i++) {
      total += terms[i];
    }
    return total;
  }
}
