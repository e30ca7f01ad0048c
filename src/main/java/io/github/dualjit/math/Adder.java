package io.github.dualjit.math;

/** Adds up part of an array in the order of {@link Sums}. A subclass may do that in vectors. */
public class Adder {
  public static final Adder SCALAR = new Adder();

  protected Adder() {}

  public final double sum(double[] terms, int from, int count) {
    if (count <= Sums.LONGEST_FOLD) {
      return Sums.ordered(terms, from, count);
    }
    if (count > Sums.LONGEST_BLOCK) {
      int half = Sums.firstHalf(count);
      return sum(terms, from, half) + sum(terms, from + half, count - half);
    }
    int end = from + count - count % Sums.STRANDS;
    double total = strands(terms, from, end);
    for (int i = end; i < from + count; i++) {
      total += terms[i];
    }
    return total;
  }

  public final float sum(float[] terms, int from, int count) {
    if (count <= Sums.LONGEST_FOLD) {
      return Sums.ordered(terms, from, count);
    }
    if (count > Sums.LONGEST_BLOCK) {
      int half = Sums.firstHalf(count);
      return sum(terms, from, half) + sum(terms, from + half, count - half);
    }
    int end = from + count - count % Sums.STRANDS;
    float total = strands(terms, from, end);
    for (int i = end; i < from + count; i++) {
      total += terms[i];
    }
    return total;
  }

  /** The {@link #sum} of products, which are never stored. */
  public final double dot(double[] a, int i, double[] b, int j, int count) {
    if (count > Sums.LONGEST_BLOCK) {
      int half = Sums.firstHalf(count);
      return dot(a, i, b, j, half) + dot(a, i + half, b, j + half, count - half);
    }
    int whole = count <= Sums.LONGEST_FOLD ? 0 : count - count % Sums.STRANDS;
    double total = whole > 0 ? strands(a, i, i + whole, b, j - i) : count > 0 ? -0.0 : 0;
    for (int k = whole; k < count; k++) {
      total += a[i + k] * b[j + k];
    }
    return total;
  }

  /** Each term is multiplied by the factor that stands {@code shift} places further on. */
  protected double strands(double[] terms, int from, int to, double[] factors, int shift) {
    return Sums.strands(terms, from, to, factors, shift);
  }

  /** Adds whole rounds of the strands, and then those in pairs. */
  protected double strands(double[] terms, int from, int to) {
    return Sums.strands(terms, from, to);
  }

  protected float strands(float[] terms, int from, int to) {
    return Sums.strands(terms, from, to);
  }
}
